import { Alert, Box, Button, Card, Group, List, Stack, Text, Title } from '@mantine/core'
import { IconNetworkOff } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import { useNavigate } from '@tanstack/react-router'
import { type ReactNode, useId } from 'react'
import { useTranslation } from 'react-i18next'
import type { Exam, OwnSitting } from '../../../../src/contracts/judge/courses/exams.ts'
import { api } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { useLanguage } from '../../../kit/i18n.ts'
import { QueryState } from '../../../kit/states.tsx'
import { formatTime } from '../../../kit/time.tsx'
import { toastError } from '../../../kit/toast.ts'
import { Countdown } from '../../countdown.tsx'
import { formatPeriod } from './period.ts'
import { changeExam, examPath } from './queries.ts'
import { useExam } from './use-exam.ts'

interface SittingProps {
  id: string
  exam: Exam
  sitting: OwnSitting
}

function SittingClock({ sitting, isCompact }: { sitting: OwnSitting; isCompact?: boolean }): ReactNode {
  const { t } = useTranslation('courses')
  const isAhead = sitting.state === 'upcoming'
  return (
    <Countdown
      label={t(isAhead ? 'exams.clock.opens' : 'exams.clock.left')}
      until={isAhead ? sitting.opens_at : sitting.ends_at}
      isDeadline={!isAhead}
      isCompact={isCompact}
      withDays={(count, clock) => t('exams.clock.days', { count, clock })}
    />
  )
}

function HandInButton({ id, isCompact }: { id: string; isCompact?: boolean }): ReactNode {
  const { t } = useTranslation('courses')
  const navigate = useNavigate()
  const handIn = useMutation({
    async mutationFn() {
      await navigate({ to: '/assignments/$id', params: { id } })
      await changeExam(id, api.post(`${examPath(id)}/hand-in`))
    },
    onError: toastError,
  })
  async function ask(): Promise<void> {
    const action = t('exams.handIn.action')
    if (await askToConfirm({ title: t('exams.handIn.title'), message: t('exams.handIn.message'), action }))
      handIn.mutate()
  }
  return (
    <Button variant="default" size={isCompact ? 'compact-sm' : 'sm'} loading={handIn.isPending} onClick={ask}>
      {t('exams.handIn.action')}
    </Button>
  )
}

function Rules({ id, exam, sitting }: SittingProps): ReactNode {
  const { t } = useTranslation('courses')
  const start = useMutation({
    mutationFn: () => changeExam(id, api.post(`${examPath(id)}/start`)),
    onError: toastError,
  })
  const applies = {
    confined: true,
    end: true,
    device: exam.is_one_device,
    address: exam.is_address_limited,
    held: exam.holds_results && !exam.results_released_at,
  }
  const rules = (Object.keys(applies) as (keyof typeof applies)[]).filter((rule) => applies[rule])
  return (
    <>
      <List size="sm" spacing={4}>
        {rules.map((rule) => (
          <List.Item key={rule}>{t(`exams.gate.rules.${rule}`)}</List.Item>
        ))}
      </List>
      {!exam.is_my_address_allowed && (
        <Alert color="yellow" role="status" icon={<IconNetworkOff aria-hidden />}>
          {t('exams.gate.wrongAddress')}
        </Alert>
      )}
      <Group>
        <Button disabled={sitting.state !== 'open'} loading={start.isPending} onClick={() => start.mutate()}>
          {t(sitting.started_at ? 'exams.gate.resume' : 'exams.gate.start')}
        </Button>
      </Group>
    </>
  )
}

function SittingCard({ id, exam, sitting }: SittingProps): ReactNode {
  const { t } = useTranslation('courses')
  const language = useLanguage()
  const titleId = useId()
  const { state, extra_minutes, handed_in_at } = sitting
  const isAhead = state === 'upcoming' || state === 'open'
  const isOver = !isAhead && state !== 'sitting'
  const facts = [
    formatPeriod(sitting, language),
    extra_minutes > 0 && t('exams.extra.included', { count: extra_minutes }),
    handed_in_at && t('exams.handedInAt', { time: formatTime(handed_in_at, language, 'time') }),
  ]
  const waits = [
    exam.holds_results && !exam.results_released_at && t('exams.gate.resultsHeld'),
    !exam.problems_released_at && t('exams.gate.problemsHidden'),
  ].filter(Boolean)
  return (
    <Card component="section" aria-labelledby={titleId}>
      <Stack gap="sm">
        <Group justify="space-between" gap="sm">
          <Box flex="1 1 240px">
            <Title order={2} id={titleId} aria-live="polite">
              {t(`exams.gate.titles.${state}`)}
            </Title>
            <Text size="sm" c="dimmed">
              {facts.filter(Boolean).join(' · ')}
            </Text>
          </Box>
          {!isOver && <SittingClock sitting={sitting} />}
          {state === 'sitting' && <HandInButton id={id} />}
        </Group>
        {isAhead && <Rules id={id} exam={exam} sitting={sitting} />}
        {isOver && waits.length > 0 && <Text size="sm">{waits.join(' ')}</Text>}
      </Stack>
    </Card>
  )
}

interface ExamGateProps {
  assignmentId: string
  /** Only the clock and the button that hands in, for a bar. */
  isCompact?: boolean
}

/** A student's way into and out of an exam. The staff see nothing. */
export function ExamGate({ assignmentId: id, isCompact }: ExamGateProps): ReactNode {
  const query = useExam(id)
  if (isCompact) {
    const sitting = query.data?.my_sitting
    if (sitting?.state !== 'sitting') return null
    return (
      <Group gap="xs" wrap="nowrap">
        <SittingClock sitting={sitting} isCompact />
        <HandInButton id={id} isCompact />
      </Group>
    )
  }
  return (
    <QueryState query={query}>
      {(exam) => exam.my_sitting && <SittingCard id={id} exam={exam} sitting={exam.my_sitting} />}
    </QueryState>
  )
}
