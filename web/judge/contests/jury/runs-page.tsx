import { Group, NativeSelect, Stack, Table, Text } from '@mantine/core'
import { IconAlertTriangle, IconHourglass, IconListCheck } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { JuryRun } from '../../../../src/contracts/judge/contests/jury.ts'
import { useAddressChoice } from '../../../kit/address-state.ts'
import { apiPath } from '../../../kit/api.ts'
import { ButtonLink, TextLink } from '../../../kit/links.tsx'
import { ListState, usePagedList } from '../../../kit/paged-list.tsx'
import { Section } from '../../../kit/section.tsx'
import { EmptyState } from '../../../kit/states.tsx'
import { languageName } from '../../languages.ts'
import { VerdictLabel } from '../../submissions/verdict.tsx'
import classes from '../../table.module.css'
import { formatRunTime } from '../../units.ts'
import { EntrantName } from '../ceremony/entrant-name.tsx'
import { ProblemLabel } from '../competing/problem-label.tsx'
import { contestKey, useContest } from '../use-contest.tsx'
import { useJuryOverview } from './queries.ts'
import { RejudgeRunsButton } from './rejudge-dialog.tsx'
import { PointsChange, RunMarks, RunTime } from './run-facts.tsx'
import { RunFilterFields, useAddressRunFilter } from './run-filter.tsx'

const STATES = ['all', 'waiting', 'judged', 'frozen', 'overridden', 'ignored'] as const
const PAGE_SIZE = 50

function Row({ run }: { run: JuryRun }): ReactNode {
  const contest = useContest()
  return (
    <Table.Tr>
      <Table.Td className={classes.number} w={1} visibleFrom="sm">
        <RunTime run={run} />
      </Table.Td>
      <Table.Td className={classes.name}>
        <EntrantName {...run.entrant} />
        <Text size="xs" c="dimmed" hiddenFrom="sm">
          <ProblemLabel problem={run.problem} /> <RunTime run={run} />
        </Text>
      </Table.Td>
      <Table.Td className={classes.name} visibleFrom="sm">
        <ProblemLabel problem={run.problem} /> {run.problem.title}
      </Table.Td>
      <Table.Td visibleFrom="sm">{languageName(run.language)}</Table.Td>
      <Table.Td>
        <Group gap="2px 8px">
          <TextLink to="/contests/$id/jury/runs/$runId" params={{ id: contest.id, runId: run.id }} py={2}>
            <VerdictLabel
              verdict={run.verdict}
              status={run.status}
              isWaitingForWorker={run.is_imported && !run.verdict}
            />
          </TextLink>
          <PointsChange before={null} after={run.score} />
          <RunMarks run={run} />
        </Group>
      </Table.Td>
      {!contest.is_imported && (
        <Table.Td className={classes.number} visibleFrom="md">
          {run.time_ms === null ? '–' : formatRunTime(run.time_ms)}
        </Table.Td>
      )}
    </Table.Tr>
  )
}

function RunTable({ runs }: { runs: JuryRun[] }): ReactNode {
  const { t } = useTranslation(['contests', 'judge'])
  const { is_imported, rules } = useContest()
  return (
    <Table className={classes.table} verticalSpacing={6}>
      <Table.Thead>
        <Table.Tr>
          <Table.Th className={classes.number} visibleFrom="sm">
            {t('jury.run.sent')}
          </Table.Th>
          <Table.Th>{t('jury.run.entrant')}</Table.Th>
          <Table.Th visibleFrom="sm">{t('jury.run.problem')}</Table.Th>
          <Table.Th visibleFrom="sm">{t('judge:filter.language')}</Table.Th>
          <Table.Th miw={{ base: 130, md: rules === 'ioi' ? 330 : 240 }}>{t('judge:result.verdict')}</Table.Th>
          {!is_imported && (
            <Table.Th className={classes.number} visibleFrom="md">
              {t('judge:result.time')}
            </Table.Th>
          )}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {runs.map((run) => (
          <Row key={run.id} run={run} />
        ))}
      </Table.Tbody>
    </Table>
  )
}

/** Both stay in place at zero, so that the list does not jump with every run. */
function OpenRuns(): ReactNode {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  const { waiting_count = 0, failed_count = 0 } = useJuryOverview().data ?? {}
  const link = { to: '/contests/$id/jury/runs', params: { id }, variant: 'default' } as const
  return (
    <>
      <ButtonLink {...link} search={{ state: 'waiting' }} leftSection={<IconHourglass size={16} aria-hidden />}>
        {t('jury.runs.waiting', { number: waiting_count })}
      </ButtonLink>
      <ButtonLink
        {...link}
        {...(failed_count > 0 && { variant: 'light', color: 'red' })}
        search={{ verdict: 'JE' }}
        leftSection={<IconAlertTriangle size={16} aria-hidden />}
      >
        {t('jury.runs.failed', { count: failed_count })}
      </ButtonLink>
    </>
  )
}

export function JuryRunsPage(): ReactNode {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  const [filter, change] = useAddressRunFilter()
  const [state, setState] = useAddressChoice('state', STATES)
  const query = { ...filter, state: state === 'all' ? undefined : state }
  const list = usePagedList<JuryRun>(contestKey(id, 'runs'), apiPath`/contests/${id}/jury/runs`, {
    query: { ...query, limit: PAGE_SIZE },
  })
  const lack = Object.values(query).some(Boolean) ? 'noMatch' : 'none'
  const empty = (
    <EmptyState icon={IconListCheck} title={t(`jury.runs.${lack}`)} description={t(`jury.runs.${lack}Hint`)} />
  )
  const actions = (
    <Group gap="xs">
      <OpenRuns />
      <RejudgeRunsButton filter={filter} />
    </Group>
  )
  return (
    <Section title={t('jury.runs.title')} description={t('jury.runs.hint')} action={actions}>
      <Stack gap="sm">
        <RunFilterFields filter={filter} onChange={change} seenLanguages={list.items.map((run) => run.language).sort()}>
          <NativeSelect
            size="xs"
            label={t('jury.runs.state')}
            data={STATES.map((value) => ({ value, label: t(`jury.states.${value}`) }))}
            value={state}
            onChange={(event) => setState(event.currentTarget.value)}
          />
        </RunFilterFields>
        <ListState list={list} empty={empty}>
          {(runs) => <RunTable runs={runs} />}
        </ListState>
      </Stack>
    </Section>
  )
}
