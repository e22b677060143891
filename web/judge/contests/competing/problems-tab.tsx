import { Alert, Card, Group, Table, Text, VisuallyHidden } from '@mantine/core'
import { IconInfoCircle, IconPuzzle } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestProblem } from '../../../../src/contracts/judge/contests/competing.ts'
import { ButtonLink, TextLink } from '../../../kit/links.tsx'
import { EmptyState, QueryState } from '../../../kit/states.tsx'
import classes from '../../table.module.css'
import { formatMemory } from '../../units.ts'
import { isStaff, useContest } from '../use-contest.tsx'
import { NotStarted } from './not-started.tsx'
import { OwnResult } from './own-result.tsx'
import { ProblemLabel } from './problem-label.tsx'
import { useContestProblems } from './queries.ts'
import { whyUnreadable } from './unreadable.ts'

function Row({ problem, isWeighted }: { problem: ContestProblem; isWeighted: boolean }): ReactNode {
  const { t } = useTranslation('contests')
  const { id, my_entrant } = useContest()
  const { label, title, problem_id, time_limit_ms, memory_limit_kb } = problem
  const facts = [
    isWeighted && t('competing.problems.points', { count: problem.weight }),
    time_limit_ms !== null && t('competing.problems.seconds', { seconds: time_limit_ms / 1000 }),
    memory_limit_kb !== null && formatMemory(memory_limit_kb),
  ]
  return (
    <Table.Tr>
      <Table.Td className={classes.name}>
        <Group gap="sm" wrap="nowrap">
          <ProblemLabel problem={problem} />
          <div>
            {problem_id ? (
              <TextLink to="/contests/$id/problems/$label" params={{ id, label }} fw={600}>
                {title}
              </TextLink>
            ) : (
              <Text fw={600}>{title}</Text>
            )}
            <Text size="xs" c="dimmed">
              {facts.filter(Boolean).join(' · ')}
            </Text>
          </div>
        </Group>
      </Table.Td>
      {my_entrant && (
        <Table.Td className={classes.number}>
          <OwnResult problem={problem} />
        </Table.Td>
      )}
      {problem.is_open_for_practice && problem_id && (
        <Table.Td className={classes.number} w={1} visibleFrom="xs">
          <ButtonLink to="/problems/$id" params={{ id: problem_id }} variant="default" size="compact-sm">
            {t('competing.practise')}
            <VisuallyHidden> {label}</VisuallyHidden>
          </ButtonLink>
        </Table.Td>
      )}
    </Table.Tr>
  )
}

function ProblemTable({ problems }: { problems: ContestProblem[] }): ReactNode {
  const { t } = useTranslation('contests')
  const contest = useContest()
  const isReadable = problems.every(({ problem_id }) => problem_id !== null)
  const note = isReadable ? contest.phase === 'upcoming' && ('early' as const) : whyUnreadable(contest)
  const isWeighted = problems.some(({ weight }) => weight !== 1)
  return (
    <>
      {note && (
        <Alert role="note" color="blue" mb="xs" icon={<IconInfoCircle aria-hidden />}>
          {t(`competing.problems.notes.${note}`)}
        </Alert>
      )}
      <Table className={classes.table} verticalSpacing="sm" aria-label={t('setup.tabs.problems')}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{t('competing.problem')}</Table.Th>
            {contest.my_entrant && <Table.Th className={classes.number}>{t('competing.problems.result')}</Table.Th>}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {problems.map((problem) => (
            <Row key={problem.id} problem={problem} isWeighted={isWeighted} />
          ))}
        </Table.Tbody>
      </Table>
    </>
  )
}

function NoProblems(): ReactNode {
  const { t } = useTranslation('contests')
  const contest = useContest()
  if (contest.phase === 'upcoming' && !isStaff(contest, 'judge')) return <NotStarted />
  return (
    <EmptyState
      icon={IconPuzzle}
      title={t('competing.problems.none')}
      description={t(isStaff(contest, 'organiser') ? 'competing.problems.noneAdd' : 'competing.problems.noneAsk')}
    />
  )
}

export function ProblemsTab(): ReactNode {
  return (
    <Card>
      <QueryState query={useContestProblems()}>
        {(problems) => (problems.length > 0 ? <ProblemTable problems={problems} /> : <NoProblems />)}
      </QueryState>
    </Card>
  )
}
