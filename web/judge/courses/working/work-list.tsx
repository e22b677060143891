import { Badge, Group, Table, Text, VisuallyHidden } from '@mantine/core'
import { IconListCheck } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Work, WorkQuery } from '../../../../src/contracts/judge/courses/working.ts'
import { ListState } from '../../../kit/paged-list.tsx'
import { ProfileLink } from '../../../kit/profile-link.tsx'
import { EmptyState } from '../../../kit/states.tsx'
import { Time } from '../../../kit/time.tsx'
import { ProblemLabel } from '../../contests/competing/problem-label.tsx'
import { languageName } from '../../languages.ts'
import { SubmissionLink } from '../../submissions/links.tsx'
import { VerdictLabel } from '../../submissions/verdict.tsx'
import classes from '../../table.module.css'
import { formatRunTime } from '../../units.ts'
import type { RowAction } from '../../workspace/venue.ts'
import { useWork } from './queries.ts'

interface Columns {
  hasProblem?: boolean
  hasAuthor?: boolean
  action?: RowAction
}

function Row({ work, hasProblem, hasAuthor, action }: Columns & { work: Work }): ReactNode {
  const { t } = useTranslation(['courses', 'judge'])
  const { verdict, status, score, time_ms, assignment } = work
  const facts = [
    score !== null && score !== (verdict === 'AC' ? 100 : 0) && t('judge:result.points', { score }),
    languageName(work.language),
    time_ms !== null && formatRunTime(time_ms),
    work.is_being_rejudged && t('judge:history.rejudging'),
  ]
  return (
    <Table.Tr>
      {hasProblem && (
        <Table.Td w={1}>
          <Group>{assignment && <ProblemLabel problem={{ label: assignment.label, color: null }} />}</Group>
        </Table.Td>
      )}
      <Table.Td>
        <Group gap="0 8px">
          <SubmissionLink submission={work} py={2}>
            <VerdictLabel
              {...{ verdict, status }}
              isWaitingForWorker={work.is_waiting_for_worker}
              isHeld={work.is_result_held}
            />
          </SubmissionLink>
          {work.is_late && <Badge color="orange">{t('working.late')}</Badge>}
          {work.is_trial && <Badge color="gray">{t('working.trial')}</Badge>}
        </Group>
        <Text size="xs" c="dimmed">
          {facts.filter(Boolean).join(' · ')} · <Time value={work.created_at} />
        </Text>
      </Table.Td>
      {hasAuthor && (
        <Table.Td className={classes.name}>
          {work.author_name}
          <Text size="xs" c="dimmed">
            {work.author && <ProfileLink person={work.author}>{work.author.username}</ProfileLink>}
          </Text>
        </Table.Td>
      )}
      {action && <Table.Td className={classes.number}>{action(work)}</Table.Td>}
    </Table.Tr>
  )
}

interface WorkListProps extends Columns {
  filter: Partial<WorkQuery>
  isFiltered?: boolean
}

export function WorkList({ filter, isFiltered, ...columns }: WorkListProps): ReactNode {
  const { t } = useTranslation(['courses', 'judge'])
  const list = useWork(filter)
  const lack = isFiltered ? 'noMatch' : 'none'
  const empty = (
    <EmptyState
      icon={IconListCheck}
      title={t(`judge:submissions.${lack}`)}
      description={t(`judge:submissions.${lack}Hint`)}
    />
  )
  return (
    <ListState list={list} empty={empty}>
      {(items) => (
        <Table className={classes.table} aria-label={t('assignments.tabs.submissions')}>
          <Table.Thead>
            <Table.Tr>
              {columns.hasProblem && <Table.Th>{t('judge:problem.label')}</Table.Th>}
              <Table.Th>{t('judge:result.verdict')}</Table.Th>
              {columns.hasAuthor && <Table.Th>{t('working.student')}</Table.Th>}
              {columns.action && (
                <Table.Th>
                  <VisuallyHidden>{t('judge:submissions.source')}</VisuallyHidden>
                </Table.Th>
              )}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {items.map((work) => (
              <Row key={work.id} work={work} {...columns} />
            ))}
          </Table.Tbody>
        </Table>
      )}
    </ListState>
  )
}
