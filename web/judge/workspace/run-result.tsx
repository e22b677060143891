import { Group, Tabs, Text } from '@mantine/core'
import { IconCircleCheck, IconCircleX, IconFlag } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Execution, Run, RunEvent } from '../../../src/contracts/judge/runs.ts'
import type { TestOutcome } from '../../../src/contracts/judge/submissions.ts'
import { QueryState } from '../../kit/states.tsx'
import { ResultFrame } from '../submissions/result-frame.tsx'
import { Printed, Reason, TestDetail, useTestName } from '../submissions/test-detail.tsx'
import { TextBlock, TextBlocks } from '../text-block.tsx'
import { formatMemory, formatRunTime } from '../units.ts'
import type { WatchedRun } from './use-attempts.ts'
import classes from './workspace.module.css'

const usageOf = (each: Execution | TestOutcome): string[] => [formatRunTime(each.time_ms), formatMemory(each.memory_kb)]

/** The first that failed is open. */
function Samples({ tests }: { tests: TestOutcome[] }): ReactNode {
  const { t } = useTranslation('judge')
  const nameOf = useTestName()
  const open = tests.find(({ verdict }) => verdict !== 'AC') ?? tests[0]
  if (!open) return null
  return (
    <Tabs variant="none" classNames={{ tab: classes.sampleTab }} defaultValue={`${open.number}`} keepMounted={false}>
      <Tabs.List aria-label={t('run.samples')} mb="xs">
        {tests.map((test) => {
          const [Picture, color] = test.verdict === 'AC' ? [IconCircleCheck, 'teal'] : [IconCircleX, 'red']
          const mark = (
            <Picture
              size={16}
              color={`var(--mantine-color-${color}-text)`}
              role="img"
              aria-label={t(`verdicts.${test.verdict}`)}
            />
          )
          return (
            <Tabs.Tab key={test.number} value={`${test.number}`} px="xs" py={8} rightSection={mark}>
              {nameOf(test)}
            </Tabs.Tab>
          )
        })}
      </Tabs.List>
      {tests.map((test) => (
        <Tabs.Panel key={test.number} value={`${test.number}`}>
          <TestDetail test={test} />
          <Text size="xs" c="dimmed" mt={8}>
            {usageOf(test).join(' · ')}
          </Text>
        </Tabs.Panel>
      ))}
    </Tabs>
  )
}

function Outputs({ execution }: { execution: Execution }): ReactNode {
  const { t } = useTranslation('judge')
  return (
    <>
      {execution.reason && (
        <Text size="sm">
          <Reason {...execution} />
        </Text>
      )}
      <TextBlocks>
        <Printed text={execution.stdout} />
        {execution.stderr && <TextBlock label={t('result.stderr')}>{execution.stderr}</TextBlock>}
      </TextBlocks>
    </>
  )
}

/** Never "Accepted", which only a submission is. */
function Headline({ kind }: Pick<Run, 'kind'>): ReactNode {
  const { t } = useTranslation('judge')
  const Picture = kind === 'samples' ? IconCircleCheck : IconFlag
  return (
    <Group gap={6} wrap="nowrap" c={kind === 'samples' ? 'var(--mantine-color-teal-text)' : undefined}>
      <Picture size={24} aria-hidden />
      <Text fw={650} size="lg">
        {t(`run.well.${kind}`)}
      </Text>
    </Group>
  )
}

function Outcome({ run, progress }: { run: Run; progress: RunEvent | undefined }): ReactNode {
  const { t } = useTranslation('judge')
  const { tests, execution } = run
  const passed = tests.filter(({ verdict }) => verdict === 'AC').length
  const hasEndedWell = execution?.exit_code === 0
  return (
    <ResultFrame
      of={run}
      progress={progress}
      headline={(run.verdict === 'AC' || hasEndedWell) && <Headline kind={run.kind} />}
      facts={[
        tests.length > 0 && t('run.passed', { passed, total: tests.length }),
        hasEndedWell && t('reasons.exit_code', { exit_code: 0 }),
        ...(execution ? usageOf(execution) : []),
      ]}
      explanation={execution ? <Outputs execution={execution} /> : <Samples key={run.id} tests={tests} />}
    />
  )
}

export function RunResult({ query, progress }: WatchedRun): ReactNode {
  return <QueryState query={query}>{(run) => <Outcome run={run} progress={progress} />}</QueryState>
}
