import { Box, Button, Group, Progress, Stack, Table, Text } from '@mantine/core'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Submission, SubmissionEvent, TestOutcome } from '../../../src/contracts/judge/submissions.ts'
import { languageName } from '../languages.ts'
import classes from '../table.module.css'
import { TextBlock, TextBlocks } from '../text-block.tsx'
import { formatMemory, formatRunTime, formatScore } from '../units.ts'
import { firstDifference, type Span } from './first-difference.ts'
import { GroupTable } from './group-table.tsx'
import { reasonText } from './reason-text.ts'
import { VerdictLabel } from './verdict.tsx'

const TESTS_SHOWN_AT_FIRST = 100

function Marked({ text, span }: { text: string; span: Span | undefined }): ReactNode {
  if (!span) return text
  return (
    <>
      {text.slice(0, span[0])}
      <mark>{text.slice(...span)}</mark>
      {text.slice(span[1])}
    </>
  )
}

function useTestName(): (test: TestOutcome) => string {
  const { t } = useTranslation('judge')
  return ({ sample, number }) => (sample ? t('result.sample', { number: sample.number }) : t('result.test', { number }))
}

function Failure({ test }: { test: TestOutcome }): ReactNode {
  const { t } = useTranslation('judge')
  const nameOf = useTestName()
  const { sample, stdout, stderr } = test
  const reason = test.reason && reasonText(test.reason)
  // Where a checker decides, a right output need not be the answer.
  const marks =
    test.verdict === 'WA' && test.reason?.code === 'mismatch' && sample && !sample.is_answer_cut
      ? firstDifference(sample.answer, stdout ?? '')
      : {}
  return (
    <Stack gap={8}>
      <Text size="sm">
        <b>{nameOf(test)}</b>
        {!test.is_sample && ` ${t('result.secret')}`}
        {reason ? `: ${reason}` : test.message && <span lang="en">: {test.message}</span>}
      </Text>
      {stdout !== null && (
        <TextBlocks>
          {sample && (
            <>
              <TextBlock label={t('result.input')}>{sample.input + (sample.is_input_cut ? '…' : '')}</TextBlock>
              <TextBlock label={t('result.expected')}>
                <Marked text={sample.answer + (sample.is_answer_cut ? '…' : '')} span={marks.answer} />
              </TextBlock>
            </>
          )}
          <TextBlock label={t('result.output')}>
            {stdout ? <Marked text={stdout} span={marks.output} /> : <i>{t('result.nothing')}</i>}
          </TextBlock>
        </TextBlocks>
      )}
      {test.checker_message && <TextBlock label={t('result.checker')}>{test.checker_message}</TextBlock>}
      {stderr && <TextBlock label={t('result.stderr')}>{stderr}</TextBlock>}
    </Stack>
  )
}

function TestTable({ tests }: { tests: TestOutcome[] }): ReactNode {
  const { t } = useTranslation('judge')
  const nameOf = useTestName()
  const [isWhole, setWhole] = useState(tests.length <= TESTS_SHOWN_AT_FIRST)
  return (
    <>
      <Table className={classes.table} verticalSpacing={5} horizontalSpacing={6} aria-label={t('result.tests')}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{t('result.tests')}</Table.Th>
            <Table.Th>{t('result.verdict')}</Table.Th>
            <Table.Th className={classes.number}>{t('result.time')}</Table.Th>
            <Table.Th className={classes.number} visibleFrom="xs">
              {t('result.memory')}
            </Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {(isWhole ? tests : tests.slice(0, TESTS_SHOWN_AT_FIRST)).map((test) => (
            <Table.Tr key={test.number}>
              <Table.Td>
                {nameOf(test)}
                {!test.is_sample && test.name && (
                  <Text span size="xs" c="dimmed" ml="xs" visibleFrom="sm" className={classes.name}>
                    {test.name}
                  </Text>
                )}
              </Table.Td>
              <Table.Td>
                <VerdictLabel verdict={test.verdict} />
              </Table.Td>
              <Table.Td className={classes.number}>{formatRunTime(test.time_ms)}</Table.Td>
              <Table.Td className={classes.number} visibleFrom="xs">
                {formatMemory(test.memory_kb)}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {!isWhole && (
        <Button variant="default" mx="auto" onClick={() => setWhole(true)}>
          {t('result.showAll')}
        </Button>
      )}
    </>
  )
}

interface ResultProps {
  submission: Submission
  progress: SubmissionEvent | undefined
  /** At the end of the first line. */
  aside?: ReactNode
}

export function Result({ submission, progress, aside }: ResultProps): ReactNode {
  const { t } = useTranslation('judge')
  const { status, verdict, score, groups, tests, time_ms, memory_kb, compile_output, fault, is_waiting_for_worker } =
    submission
  const passed = tests.filter((test) => test.verdict === 'AC').length
  const failed = tests.find((test) => test.verdict !== 'AC')
  const running = progress?.status === 'running' ? progress : undefined
  const facts = [
    running && t('result.running', { number: running.tests_done + 1, total: running.tests_total }),
    submission.is_scored &&
      score !== null &&
      verdict !== 'JE' &&
      t('result.points', { score: formatScore(score, submission.max_score) }),
    tests.length > 0 && t('result.passed', { passed, total: submission.test_count }),
    time_ms !== null && formatRunTime(time_ms),
    memory_kb !== null && formatMemory(memory_kb),
  ]
  return (
    <Stack gap="sm">
      <Group gap="2px 16px">
        <div role="status">
          <VerdictLabel
            verdict={verdict}
            status={progress?.status ?? status}
            isWaitingForWorker={is_waiting_for_worker}
            isLarge
          />
        </div>
        <Text size="sm" c="dimmed">
          {facts.filter(Boolean).join(' · ')}
        </Text>
        {aside && <Box ml="auto">{aside}</Box>}
      </Group>
      {is_waiting_for_worker && (
        <Text size="sm">{t('result.noWorker', { language: languageName(submission.language) })}</Text>
      )}
      {status !== 'done' && !is_waiting_for_worker && (
        <Progress
          size="sm"
          aria-label={t('result.progress')}
          value={running ? (100 * running.tests_done) / running.tests_total : 0}
        />
      )}
      {verdict === 'JE' && <Text size="sm">{t('result.judgeError')}</Text>}
      {fault && (
        <TextBlock label={t('result.fault')}>
          <span style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>{fault}</span>
        </TextBlock>
      )}
      {failed && <Failure test={failed} />}
      {compile_output.trim() && <TextBlock label={t('result.compiler')}>{compile_output}</TextBlock>}
      {groups.length > 0 && <GroupTable groups={groups} />}
      {tests.length > 0 && <TestTable tests={tests} />}
    </Stack>
  )
}
