import { Stack, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { TestOutcome } from '../../../src/contracts/judge/submissions.ts'
import { TextBlock, TextBlocks } from '../text-block.tsx'
import { OutputDiff } from './output-diff.tsx'
import { reasonText } from './reason-text.ts'

export function useTestName(): (test: TestOutcome) => string {
  const { t } = useTranslation('judge')
  return ({ sample, number }) => (sample ? t('result.sample', { number: sample.number }) : t('result.test', { number }))
}

/** In English if this page does not know the reason. */
export function Reason({ reason, message }: Pick<TestOutcome, 'reason' | 'message'>): ReactNode {
  return (reason && reasonText(reason)) ?? <span lang="en">{message}</span>
}

export function Printed({ text }: { text: string }): ReactNode {
  const { t } = useTranslation('judge')
  return <TextBlock label={t('result.output')}>{text || <i>{t('result.nothing')}</i>}</TextBlock>
}

/** All that may be shown of one test. */
export function TestDetail({ test }: { test: TestOutcome }): ReactNode {
  const { t } = useTranslation('judge')
  const nameOf = useTestName()
  const { sample, stdout, stderr, reason, verdict } = test
  // Where a checker decides, a right output need not be the answer, so there is no diff.
  const mismatch = reason?.code === 'mismatch' ? [reason.expected.kind, reason.found.kind] : undefined
  return (
    <Stack gap={8}>
      <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
        <b>{nameOf(test)}</b>
        {!test.is_sample && ` ${t('result.secret')}`}: {verdict === 'AC' ? t('verdicts.AC') : <Reason {...test} />}
      </Text>
      {sample && stdout !== null && mismatch && (
        <OutputDiff
          sample={sample}
          output={stdout}
          isAboutSpace={verdict === 'PE' || mismatch.some((kind) => kind === 'space' || kind === 'line_break')}
        />
      )}
      {stdout !== null && (
        <TextBlocks>
          {sample && (
            <>
              <TextBlock label={t('result.input')}>{sample.input + (sample.is_input_cut ? '…' : '')}</TextBlock>
              <TextBlock label={t('result.expected')}>{sample.answer + (sample.is_answer_cut ? '…' : '')}</TextBlock>
            </>
          )}
          <Printed text={stdout} />
        </TextBlocks>
      )}
      {test.checker_message && <TextBlock label={t('result.checker')}>{test.checker_message}</TextBlock>}
      {stderr && <TextBlock label={t('result.stderr')}>{stderr}</TextBlock>}
    </Stack>
  )
}
