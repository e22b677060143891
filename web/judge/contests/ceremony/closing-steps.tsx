import { Box, Button, Group, Menu, Stack, Text, ThemeIcon, Title, VisuallyHidden } from '@mantine/core'
import { IconCheck, IconChevronDown, IconDownload } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Readiness } from '../../../../src/contracts/judge/contests/ceremony.ts'
import { API_ROOT, api, apiPath } from '../../../kit/api.ts'
import { useLanguage } from '../../../kit/i18n.ts'
import { ButtonLink, TextLink } from '../../../kit/links.tsx'
import { askForReason } from '../../../kit/reason-dialog.tsx'
import { Section } from '../../../kit/section.tsx'
import { QueryState } from '../../../kit/states.tsx'
import { formatTime } from '../../../kit/time.tsx'
import { contestKey, isStaff, useContest } from '../use-contest.tsx'
import { refreshContest, useClosing } from './use-closing.ts'

/** Rejudges and questions change it too, and their events come under other keys. */
const READINESS_POLL_MS = 10_000

const OPEN_WORK = {
  unjudged_runs: { to: '/contests/$id/jury/runs', search: { state: 'waiting' } },
  judge_errors: { to: '/contests/$id/jury/runs', search: { verdict: 'JE' } },
  open_rejudges: { to: '/contests/$id/jury/rejudges' },
  unanswered_questions: { to: '/contests/$id/clarifications' },
} as const

interface StepProps {
  number: number
  title: string
  isDone?: boolean
  action?: ReactNode
  children: ReactNode
}

function Step({ number, title, isDone, action, children }: StepProps): ReactNode {
  const { t } = useTranslation('contests')
  return (
    <Group component="li" align="flex-start" wrap="nowrap" gap="sm">
      <ThemeIcon radius="xl" variant="light" color={isDone ? 'green' : 'gray'} fw={700} fz="sm" aria-hidden>
        {isDone ? <IconCheck size={16} /> : number}
      </ThemeIcon>
      <Group flex={1} miw={0} align="flex-start" gap="xs">
        <Box flex="1 1 240px">
          <Title order={3}>
            {title}
            {isDone && <VisuallyHidden> {t('ceremony.closing.done')}</VisuallyHidden>}
          </Title>
          <Text component="div" size="sm" c="dimmed">
            {children}
          </Text>
        </Box>
        {action}
      </Group>
    </Group>
  )
}

function OpenWork({ readiness }: { readiness: Readiness }): ReactNode {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  const open = (Object.keys(OPEN_WORK) as (keyof typeof OPEN_WORK)[]).filter((kind) => readiness[kind] > 0)
  return (
    <Stack gap={2} align="flex-start">
      {t(`ceremony.closing.${!readiness.has_ended ? 'notEnded' : readiness.can_finalize ? 'settled' : 'unsettled'}`)}
      {open.map((kind) => (
        <TextLink key={kind} {...OPEN_WORK[kind]} params={{ id }} size="sm" py={2} underline="always">
          {t(`ceremony.closing.${kind}`, { count: readiness[kind] })}
        </TextLink>
      ))}
    </Stack>
  )
}

function ResultsFile(): ReactNode {
  const { t } = useTranslation('contests')
  const { id, rules } = useContest()
  return (
    <Menu>
      <Menu.Target>
        <Button
          variant="default"
          leftSection={<IconDownload size={16} aria-hidden />}
          rightSection={<IconChevronDown size={14} aria-hidden />}
        >
          {t('ceremony.closing.download')}
        </Button>
      </Menu.Target>
      <Menu.Dropdown maw={320}>
        <Menu.Item component="a" download href={API_ROOT + apiPath`/contests/${id}/scoreboard.csv?view=jury`}>
          {t('ceremony.closing.csv')}
          <Text size="xs" c="dimmed">
            {t('ceremony.closing.csvHint')}
          </Text>
        </Menu.Item>
        {rules === 'icpc' && <Menu.Label>{t('ceremony.closing.tsv')}</Menu.Label>}
        {rules === 'icpc' &&
          (['icpc', 'all'] as const).map((ranks) => (
            <Menu.Item
              key={ranks}
              component="a"
              download
              href={API_ROOT + apiPath`/contests/${id}/results.tsv?ranks=${ranks}`}
            >
              {t(`ceremony.closing.ranks.${ranks}`)}
              <Text size="xs" c="dimmed">
                {t(`ceremony.closing.ranks.${ranks}Hint`)}
              </Text>
            </Menu.Item>
          ))}
      </Menu.Dropdown>
    </Menu>
  )
}

function Steps({ readiness }: { readiness: Readiness }): ReactNode {
  const { t } = useTranslation('contests')
  const language = useLanguage()
  const contest = useContest()
  const { id, finalized_at, thawed_at } = contest
  const isOrganiser = isStaff(contest, 'organiser')
  const [finalize, thaw] = [useClosing('finalize'), useClosing('thaw')]

  const reopen = (): void =>
    askForReason({
      title: t('ceremony.reopen.question'),
      message: t('ceremony.reopen.warning'),
      action: t('ceremony.reopen.action'),
      isDestructive: false,
      act: (grounds) => api.post(apiPath`/contests/${id}/reopen`, grounds).then(() => refreshContest(id)),
    })
  const finalizing = finalized_at ? (
    <Button variant="default" onClick={reopen}>
      {t('ceremony.reopen.action')}
    </Button>
  ) : (
    <Button disabled={!readiness.can_finalize} loading={finalize.isPending} onClick={finalize.ask}>
      {t('ceremony.finalize.action')}
    </Button>
  )
  const thawing = (
    <Button variant="default" disabled={!readiness.has_ended} loading={thaw.isPending} onClick={thaw.ask}>
      {t('ceremony.thaw.action')}
    </Button>
  )
  const revealing = (
    <ButtonLink to="/contests/$id/reveal" params={{ id }} variant={finalized_at && !thawed_at ? 'filled' : 'default'}>
      {t('ceremony.reveal.open')}
    </ButtonLink>
  )
  return (
    <Stack component="ol" m={0} p={0}>
      <Step number={1} title={t('ceremony.closing.settle')} isDone={readiness.can_finalize}>
        <OpenWork readiness={readiness} />
      </Step>
      <Step number={2} title={t('ceremony.finalize.title')} isDone={!!finalized_at} action={isOrganiser && finalizing}>
        {finalized_at
          ? t('ceremony.finalize.since', { time: formatTime(finalized_at, language) })
          : t('ceremony.finalize.hint')}
      </Step>
      <Step number={3} title={t('ceremony.reveal.step')} isDone={!!thawed_at} action={readiness.has_ended && revealing}>
        {t('ceremony.reveal.hint')}
      </Step>
      {contest.freezes_at && (
        <Step
          number={4}
          title={t('ceremony.thaw.title')}
          isDone={!!thawed_at}
          action={isOrganiser && !thawed_at && thawing}
        >
          {thawed_at ? t('ceremony.thaw.since', { time: formatTime(thawed_at, language) }) : t('ceremony.thaw.hint')}
        </Step>
      )}
    </Stack>
  )
}

/** For the jury. Only organisers get the buttons that change the contest. */
export function ClosingSteps(): ReactNode {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  const query = useQuery({
    queryKey: [...contestKey(id, 'runs'), 'readiness'],
    queryFn: () => api.get<Readiness>(apiPath`/contests/${id}/readiness`),
    refetchInterval: READINESS_POLL_MS,
  })
  return (
    <Section
      title={t('ceremony.closing.title')}
      description={t('ceremony.closing.description')}
      action={<ResultsFile />}
    >
      <QueryState query={query}>{(readiness) => <Steps readiness={readiness} />}</QueryState>
    </Section>
  )
}
