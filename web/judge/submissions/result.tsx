import { Divider, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Submission, SubmissionEvent } from '../../../src/contracts/judge/submissions.ts'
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
}

export function Result({ submission, progress, aside }: ResultProps): ReactNode {
  const { t } = useTranslation('judge')
  const { verdict, score, groups, tests, time_ms, memory_kb, is_verdict_only } = submission
  const passed = tests.filter((test) => test.verdict === 'AC').length
  const deciding = decidingTest(submission)
  const failedSample = tests.find((test) => test.is_sample && test.verdict !== 'AC')
  const facts = [
    submission.is_scored &&
      !is_verdict_only &&
      score !== null &&
      verdict !== 'JE' &&
      t('result.points', { score: formatScore(score, submission.max_score) }),
    tests.length > 0 && !is_verdict_only && t('result.passed', { passed, total: submission.test_count }),
    time_ms !== null && formatRunTime(time_ms),
    memory_kb !== null && formatMemory(memory_kb),
  ]
  const explanation = (
    <>
      {deciding && <TestDetail test={deciding} />}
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
