import { Group, Progress, Stack, Text } from '@mantine/core'
import { Fragment, type ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Run, RunEvent } from '../../../src/contracts/judge/runs.ts'
import type { Submission } from '../../../src/contracts/judge/submissions.ts'
import { languageName } from '../languages.ts'
import { TextBlock } from '../text-block.tsx'
import { VerdictLabel } from './verdict.tsx'

interface ResultFrameProps {
  of: Submission | Run
  progress: RunEvent | undefined
  /** In place of the verdict. */
  headline?: ReactNode
  /** Beside the verdict. Empty ones are left out. */
  facts: ReactNode[]
  /** At the end of the first line. */
  aside?: ReactNode
  /** It comes before the compiler's output, and `children` after. */
  explanation: ReactNode
  children?: ReactNode
}

/** What the result of a submission and that of a run have in common. */
export function ResultFrame({
  of,
  progress,
  headline,
  facts,
  aside,
  explanation,
  children,
}: ResultFrameProps): ReactNode {
  const { t } = useTranslation('judge')
  const { status, verdict, compile_output, fault, is_waiting_for_worker } = of
  const isHeld = 'is_result_held' in of && of.is_result_held
  const running = progress?.status === 'running' && progress.tests_total > 0 ? progress : undefined
  const place = running && t('result.running', { number: running.tests_done + 1, total: running.tests_total })
  return (
    <Stack gap="sm">
      <Group gap="md" align="flex-start" wrap="nowrap">
        <Group gap="2px 16px" flex={1} miw={0}>
          <div role="status">
            {headline || (
              <VerdictLabel
                verdict={verdict}
                status={progress?.status ?? status}
                isWaitingForWorker={is_waiting_for_worker}
                isHeld={isHeld}
                isLarge
              />
            )}
          </div>
          <Text size="sm" c="dimmed">
            {[place, ...facts].filter(Boolean).map((fact, at) => (
              <Fragment key={at}>
                {at > 0 && ' · '}
                <span style={{ display: 'inline-block' }}>{fact}</span>
              </Fragment>
            ))}
          </Text>
        </Group>
        {aside}
      </Group>
      {is_waiting_for_worker && (
        <Text size="sm">
          {t('kind' in of ? 'run.noWorker' : 'result.noWorker', { language: languageName(of.language) })}
        </Text>
      )}
      {status !== 'done' && !is_waiting_for_worker && (
        <Progress
          size="sm"
          aria-label={t('result.progress')}
          value={running ? (100 * running.tests_done) / running.tests_total : 0}
        />
      )}
      {isHeld && status === 'done' && !verdict && <Text size="sm">{t('submissions.held')}</Text>}
      {verdict === 'JE' && <Text size="sm">{t('result.judgeError')}</Text>}
      {fault && (
        <TextBlock label={t('result.fault')}>
          <span style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>{fault}</span>
        </TextBlock>
      )}
      {explanation}
      {compile_output.trim() && <TextBlock label={t('result.compiler')}>{compile_output}</TextBlock>}
      {children}
    </Stack>
  )
}
