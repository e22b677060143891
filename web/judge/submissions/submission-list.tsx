import { Box, SegmentedControl, Table, Text, VisuallyHidden } from '@mantine/core'
import { IconListCheck } from '@tabler/icons-react'
import { type ReactNode, useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import type { ProblemName } from '../../../src/contracts/judge/problems.ts'
import type { SubmissionQuery, SubmissionSummary } from '../../../src/contracts/judge/submissions.ts'
import { useAddressChoice } from '../../kit/address-state.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { TextLink } from '../../kit/links.tsx'
import { ListState, type PagedList, usePagedList } from '../../kit/paged-list.tsx'
import { EmptyState } from '../../kit/states.tsx'
import { Time } from '../../kit/time.tsx'
import { languageName } from '../languages.ts'
import { titleIn } from '../problems/title.ts'
import { SUBMISSIONS_KEY } from '../query-keys.ts'
import classes from '../table.module.css'
import { formatMemory, formatRunTime } from '../units.ts'
import { POLL_MS } from './use-submission.ts'
import { VerdictLabel } from './verdict.tsx'

/** Reads itself again while any of it is still being judged. */
export function useSubmissionList(filter: Partial<SubmissionQuery>, enabled = true): PagedList<SubmissionSummary> {
  const list = usePagedList<SubmissionSummary>(SUBMISSIONS_KEY, '/submissions', { query: filter, enabled })
  const hasPending = list.items.some(({ status }) => status !== 'done')
  const { refetch } = list.query
  useEffect(() => {
    if (!hasPending) return
    const timer = setInterval(() => document.hidden || refetch({ cancelRefetch: false }), POLL_MS)
    return () => clearInterval(timer)
  }, [hasPending, refetch])
  return list
}

export function ProblemLink({ problem }: { problem: ProblemName | null }): ReactNode {
  const { t } = useTranslation('judge')
  const language = useLanguage()
  if (!problem) {
    return (
      <Text span size="sm" c="dimmed">
        {t('submissions.hiddenProblem')}
      </Text>
    )
  }
  return (
    <TextLink to="/problems/$id" params={{ id: problem.slug }} size="sm" fw={600}>
      {titleIn(problem, language)}
    </TextLink>
  )
}

interface Columns {
  hasProblem: boolean
  hasAuthor: boolean
  /** Makes a control for the end of a row. */
  action?: (submission: SubmissionSummary) => ReactNode
}

function Row({ submission, hasProblem, hasAuthor, action }: Columns & { submission: SubmissionSummary }): ReactNode {
  const { t } = useTranslation('judge')
  const { id, verdict, score, status, time_ms, memory_kb } = submission
  const isScoreTelling = status === 'done' && score !== null && score !== (verdict === 'AC' ? 100 : 0)
  return (
    <Table.Tr>
      <Table.Td>
        <TextLink to="/submissions/$id" params={{ id }} display="block" w="fit-content" py={2}>
          <VerdictLabel verdict={verdict} status={status} isWaitingForWorker={submission.is_waiting_for_worker} />
        </TextLink>
        <Text size="xs" c="dimmed">
          {isScoreTelling && `${t('result.points', { score })} · `}
          {languageName(submission.language)} · <Time value={submission.created_at} format="relative" />
          {hasAuthor && submission.author && ` · @${submission.author.username}`}
        </Text>
      </Table.Td>
      {hasProblem && (
        <Table.Td className={classes.name}>
          <ProblemLink problem={submission.problem} />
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
  const [author, setAuthor] = useAddressChoice('author', canSeeAnyone ? ['me', 'anyone'] : ['me'])
  const list = useSubmissionList({ problem_id: problemId, author })
  const columns: Columns = { hasProblem: problemId === undefined, hasAuthor: author === 'anyone', action }
  const empty = (
    <EmptyState
      icon={IconListCheck}
      title={t('submissions.none')}
      description={t('submissions.noneHint')}
      action={emptyAction}
    />
  )
  return (
    <>
      {canSeeAnyone && (
        <Box mb="xs">
          <SegmentedControl
            size="xs"
            aria-label={t('submissions.whose')}
            data={(['me', 'anyone'] as const).map((value) => ({ value, label: t(`submissions.${value}`) }))}
            value={author}
            onChange={setAuthor}
          />
        </Box>
      )}
      <ListState list={list} empty={empty}>
        {(submissions) => (
          <Table className={classes.table}>
            <Table.Thead>
              <Table.Tr>
                <Table.Th>{t('result.verdict')}</Table.Th>
                {columns.hasProblem && <Table.Th>{t('problem.label')}</Table.Th>}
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
