import { Group, SegmentedControl, Table, Text, VisuallyHidden } from '@mantine/core'
import { IconListCheck } from '@tabler/icons-react'
import { type ReactNode, useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import type { SubmissionQuery, SubmissionSummary } from '../../../src/contracts/judge/submissions.ts'
import { useAddressChoice } from '../../kit/address-state.ts'
import { TextLink } from '../../kit/links.tsx'
import { ListState, type PagedList, usePagedList } from '../../kit/paged-list.tsx'
import { EmptyState } from '../../kit/states.tsx'
import { Time } from '../../kit/time.tsx'
import { languageName } from '../languages.ts'
import { SUBMISSIONS_KEY } from '../query-keys.ts'
import { RejudgeButton } from '../rejudging/rejudge-button.tsx'
import classes from '../table.module.css'
import { formatMemory, formatRunTime } from '../units.ts'
import { FilterFields, useAddressFilter } from './filter-fields.tsx'
import { PersonLink, ProblemLink } from './links.tsx'
import own from './submission-list.module.css'
import { POLL_MS } from './use-submission.ts'
import { VerdictLabel } from './verdict.tsx'

export function useSubmissionList(filter: Partial<SubmissionQuery>, enabled = true): PagedList<SubmissionSummary> {
  return useUntilJudged(usePagedList<SubmissionSummary>(SUBMISSIONS_KEY, '/submissions', { query: filter, enabled }))
}

/** Reads a list again while any of it is still being judged. */
export function useUntilJudged<Item extends SubmissionSummary>(list: PagedList<Item>): PagedList<Item> {
  const hasPending = list.items.some(({ status, is_being_rejudged }) => status !== 'done' || is_being_rejudged)
  const { refetch } = list.query
  useEffect(() => {
    if (!hasPending) return
    const timer = setInterval(() => document.hidden || refetch({ cancelRefetch: false }), POLL_MS)
    return () => clearInterval(timer)
  }, [hasPending, refetch])
  return list
}

interface Columns {
  hasProblem: boolean
  hasAuthor: boolean
  isAllShared: boolean
  /** Makes a control for the end of a row. */
  action?: (submission: SubmissionSummary) => ReactNode
}

function Row({
  submission,
  hasProblem,
  hasAuthor,
  isAllShared,
  action,
}: Columns & { submission: SubmissionSummary }): ReactNode {
  const { t } = useTranslation('judge')
  const { id, verdict, score, status, time_ms, memory_kb } = submission
  const isScoreTelling = status === 'done' && score !== null && score !== (verdict === 'AC' ? 100 : 0)
  return (
    <Table.Tr>
      <Table.Td>
        <TextLink to="/submissions/$id" params={{ id }} display="block" w="fit-content" py={2}>
          <VerdictLabel
            verdict={verdict}
            status={status}
            isWaitingForWorker={submission.is_waiting_for_worker}
            isHeld={submission.is_result_held}
          />
        </TextLink>
        <Text size="xs" c="dimmed" className={own.facts}>
          {isScoreTelling && `${t('result.points', { score })} · `}
          {languageName(submission.language)} · <Time value={submission.created_at} format="relative" />
          {submission.is_shared && !isAllShared && ` · ${t('sharing.shared')}`}
          {submission.is_being_rejudged && ` · ${t('history.rejudging')}`}
        </Text>
      </Table.Td>
      {(hasProblem || hasAuthor) && (
        <Table.Td className={`${classes.name} ${own.subject}`}>
          <Group gap="2px 12px">
            {hasProblem && (
              <ProblemLink
                problem={submission.problem}
                contest={submission.contest}
                assignment={submission.assignment}
              />
            )}
            {hasAuthor && <PersonLink person={submission.author} />}
          </Group>
        </Table.Td>
      )}
      <Table.Td className={classes.number} visibleFrom="xs">
        {time_ms === null ? '–' : formatRunTime(time_ms)}
      </Table.Td>
      <Table.Td className={classes.number} visibleFrom="xs">
        {memory_kb === null ? '–' : formatMemory(memory_kb)}
      </Table.Td>
      {action && <Table.Td className={classes.number}>{action(submission)}</Table.Td>}
    </Table.Tr>
  )
}

interface SubmissionListProps {
  problemId?: string
  canSeeAnyone: boolean
  action?: Columns['action']
  emptyAction?: ReactNode
}

export function SubmissionList({ problemId, canSeeAnyone, action, emptyAction }: SubmissionListProps): ReactNode {
  const { t } = useTranslation('judge')
  const choices = canSeeAnyone ? (['me', 'sharing', 'anyone'] as const) : (['me', 'sharing'] as const)
  const [author, setAuthor] = useAddressChoice<SubmissionQuery['author']>('author', choices)
  const [chosen, change] = useAddressFilter()
  const columns: Columns = {
    hasProblem: problemId === undefined,
    hasAuthor: author !== 'me',
    isAllShared: author === 'sharing',
    action,
  }
  const filter = {
    ...chosen,
    problem_id: problemId ?? chosen.problem_id,
    username: columns.hasAuthor ? chosen.username : undefined,
  }
  const list = useSubmissionList({ ...filter, author })
  const isFiltered = Boolean(filter.verdict || filter.language || filter.username || filter.problem_id !== problemId)
  const lack = isFiltered ? 'noMatch' : author === 'sharing' ? 'noneShared' : 'none'
  const empty = (
    <EmptyState
      icon={IconListCheck}
      title={t(`submissions.${lack}`)}
      description={t(`submissions.${lack}Hint`)}
      action={lack === 'none' && emptyAction}
    />
  )
  return (
    <>
      <Group justify="space-between" gap="xs" mb="xs">
        <SegmentedControl
          size="xs"
          aria-label={t('submissions.whose')}
          data={choices.map((value) => ({ value, label: t(`submissions.${value}`) }))}
          value={author}
          onChange={setAuthor}
        />
        {author === 'anyone' && <RejudgeButton filter={filter} size="xs" />}
      </Group>
      <FilterFields filter={filter} onChange={change} hasProblem={columns.hasProblem} hasAuthor={columns.hasAuthor} />
      <ListState list={list} empty={empty}>
        {(submissions) => (
          <Table className={`${classes.table} ${own.rows}`}>
            <Table.Thead>
              <Table.Tr>
                <Table.Th>{t('result.verdict')}</Table.Th>
                {(columns.hasProblem || columns.hasAuthor) && (
                  <Table.Th>{t(columns.hasProblem ? 'problem.label' : 'filter.author')}</Table.Th>
                )}
                <Table.Th className={classes.number} visibleFrom="xs">
                  {t('result.time')}
                </Table.Th>
                <Table.Th className={classes.number} visibleFrom="xs">
                  {t('result.memory')}
                </Table.Th>
                {action && (
                  <Table.Th>
                    <VisuallyHidden>{t('submissions.source')}</VisuallyHidden>
                  </Table.Th>
                )}
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {submissions.map((submission) => (
                <Row key={submission.id} submission={submission} {...columns} />
              ))}
            </Table.Tbody>
          </Table>
        )}
      </ListState>
    </>
  )
}
