import { Divider, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Submission, SubmissionEvent, TestOutcome } from '../../../src/contracts/judge/submissions.ts'
import { useSession } from '../../kit/session.ts'
import { Time } from '../../kit/time.tsx'
import { formatMemory, formatRunTime, formatScore } from '../units.ts'
import { decidingTest } from './deciding-test.ts'
import { GroupTable } from './group-table.tsx'
import { ResultFrame } from './result-frame.tsx'
import { TestDetail } from './test-detail.tsx'
import { TestTable } from './test-table.tsx'

interface ResultProps {
  submission: Submission
  progress: SubmissionEvent | undefined
  /** At the end of the first line. */
  aside?: ReactNode
  /** Below that line. */
  next?: ReactNode
  /** Says when it was sent. */
  isDated?: boolean
}

/** What a beginner should look at. A contest gives no hints, and others' code is not the reader's to mend. */
function Advice({
  submission: { verdict, author, contest },
  test,
}: {
  submission: Submission
  test?: TestOutcome
}): ReactNode {
  const { t } = useTranslation('judge')
  const { user } = useSession()
  if (!verdict || verdict === 'AC' || verdict === 'JE' || contest || author?.id !== user?.id) return null
  // A failed sample explains itself, and an idle program is not a slow one.
  if (verdict === 'WA' && (!test || test.is_sample)) return null
  return (
    <Text size="sm" c="dimmed">
      {t(`advice.${test?.reason?.code === 'idle_limit' ? 'idle' : verdict}`)}
    </Text>
  )
}

export function Result({ submission, progress, aside, next, isDated }: ResultProps): ReactNode {
  const { t } = useTranslation('judge')
  const { verdict, score, groups, tests, time_ms, memory_kb, is_verdict_only } = submission
  const passed = tests.filter((test) => test.verdict === 'AC').length
  const deciding = decidingTest(submission)
  const failedSample = tests.find((test) => test.is_sample && test.verdict !== 'AC')
  const total = submission.test_count
  // Those that never ran did not fail.
  const isCutShort = deciding !== undefined && !submission.is_scored && tests.length < total
  const count = isCutShort
    ? t('result.stopped', { number: tests.length, total })
    : t('result.passed', { passed, total })
  const facts = [
    submission.is_scored &&
      !is_verdict_only &&
      score !== null &&
      verdict !== 'JE' &&
      t('result.points', { score: formatScore(score, submission.max_score) }),
    tests.length > 0 && !is_verdict_only && count,
    time_ms !== null && formatRunTime(time_ms),
    memory_kb !== null && formatMemory(memory_kb),
    isDated && <Time key="time" value={submission.created_at} format="relative" />,
  ]
  const explanation = (
    <>
      {next}
      {deciding && <TestDetail test={deciding} />}
      <Advice submission={submission} test={deciding} />
      {failedSample && failedSample !== deciding && (
        <>
          <Divider label={t('result.failedSample')} labelPosition="left" />
          <TestDetail test={failedSample} />
        </>
      )}
    </>
  )
  return (
    <ResultFrame of={submission} progress={progress} facts={facts} aside={aside} explanation={explanation}>
      {groups.length > 0 && <GroupTable groups={groups} />}
      {tests.length > 0 && !is_verdict_only && <TestTable tests={tests} />}
      {is_verdict_only && verdict && !['AC', 'CE', 'JE'].includes(verdict) && !failedSample && (
        <Text size="sm" c="dimmed">
          {t('result.verdictOnly')}
        </Text>
      )}
    </ResultFrame>
  )
}
