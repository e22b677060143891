import { Badge, Group, Table, Text, VisuallyHidden } from '@mantine/core'
import { IconListCheck } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { OwnRun } from '../../../../src/contracts/judge/contests/competing.ts'
import { useLanguage } from '../../../kit/i18n.ts'
import { TextLink } from '../../../kit/links.tsx'
import { ListState } from '../../../kit/paged-list.tsx'
import { useUser } from '../../../kit/session.ts'
import { EmptyState } from '../../../kit/states.tsx'
import { formatTime } from '../../../kit/time.tsx'
import { languageName } from '../../languages.ts'
import { VerdictLabel } from '../../submissions/verdict.tsx'
import classes from '../../table.module.css'
import { formatMemory, formatRunTime } from '../../units.ts'
import type { RowAction } from '../../workspace/venue.ts'
import { splitCountdown } from '../setup/durations.ts'
import { useContest } from '../use-contest.tsx'
import { ProblemLabel } from './problem-label.tsx'
import { useOwnRuns, useTitleOf } from './queries.ts'

interface Columns {
  hasProblem: boolean
  action?: RowAction
}

/** On the contest's clock, which is what a penalty goes by. A judge's trial may lie before the start. */
function SentAt({ time }: { time: string }): ReactNode {
  const { t } = useTranslation('contests')
  const language = useLanguage()
  const elapsedMs = Date.parse(time) - Date.parse(useContest().starts_at)
  const { days, clock } = splitCountdown(elapsedMs - (elapsedMs % 1000))
  const elapsed = days > 0 ? t('setup.clock.days', { count: days, clock }) : clock
  return (
    <time dateTime={time} title={formatTime(time, language, 'full')}>
      {elapsedMs < 0 ? formatTime(time, language) : elapsed}
    </time>
  )
}

function Row({ run, title, hasProblem, action }: Columns & { run: OwnRun; title: string }): ReactNode {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  const user = useUser()
  const { problem, points, author, time_ms, memory_kb } = run
  const verdict = (
    <VerdictLabel verdict={run.verdict} status={run.status} isWaitingForWorker={run.is_waiting_for_worker} />
  )
  const facts = [
    points !== null && `${points} / ${problem.weight}`,
    languageName(run.language),
    time_ms !== null && formatRunTime(time_ms),
    memory_kb !== null && formatMemory(memory_kb),
    author && author.id !== user.id && author.display_name,
  ]
  return (
    <Table.Tr>
      {hasProblem && (
        <Table.Td className={classes.name}>
          <Group gap="xs" wrap="nowrap">
            <ProblemLabel problem={problem} />
            <TextLink
              to="/contests/$id/problems/$label"
              params={{ id, label: problem.label }}
              size="sm"
              visibleFrom="xs"
            >
              {title}
            </TextLink>
          </Group>
        </Table.Td>
      )}
      <Table.Td className={classes.name}>
        <Group gap="2px 8px">
          {run.has_source ? (
            <TextLink to="/contests/$id/runs/$runId" params={{ id, runId: run.id }} py={2}>
              {verdict}
            </TextLink>
          ) : (
            verdict
          )}
          {run.is_overridden && <Badge color="gray">{t('competing.runs.overridden')}</Badge>}
          {run.is_ignored && <Badge color="gray">{t('competing.runs.ignored')}</Badge>}
        </Group>
        <Text size="xs" c="dimmed">
          {facts.filter(Boolean).join(' · ')}
        </Text>
      </Table.Td>
      <Table.Td className={classes.number}>
        <SentAt time={run.submitted_at} />
      </Table.Td>
      {action && <Table.Td className={classes.number}>{run.has_source && action(run)}</Table.Td>}
    </Table.Tr>
  )
}

interface RunListProps extends Columns {
  label: string | undefined
  emptyAction?: ReactNode
}

export function RunList({ label, emptyAction, ...columns }: RunListProps): ReactNode {
  const { t } = useTranslation(['contests', 'judge'])
  const titleOf = useTitleOf()
  const empty = (
    <EmptyState
      icon={IconListCheck}
      title={t('judge:submissions.none')}
      description={t('competing.runs.noneHint')}
      action={emptyAction}
    />
  )
  return (
    <ListState list={useOwnRuns(label)} empty={empty}>
      {(runs) => (
        <Table className={classes.table} aria-label={t('setup.tabs.runs')}>
          <Table.Thead>
            <Table.Tr>
              {columns.hasProblem && <Table.Th>{t('competing.problem')}</Table.Th>}
              <Table.Th>{t('judge:result.verdict')}</Table.Th>
              <Table.Th className={classes.number}>{t('competing.runs.sentAt')}</Table.Th>
              {columns.action && (
                <Table.Th>
                  <VisuallyHidden>{t('judge:submissions.source')}</VisuallyHidden>
                </Table.Th>
              )}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {runs.map((run) => (
              <Row key={run.id} run={run} title={titleOf(run.problem)} {...columns} />
            ))}
          </Table.Tbody>
        </Table>
      )}
    </ListState>
  )
}
