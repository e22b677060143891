import { ActionIcon, Button, Card, Group, Tabs, Text, Tooltip } from '@mantine/core'
import { IconChevronsDown, IconChevronsUp } from '@tabler/icons-react'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Problem } from '../../../src/contracts/judge/problems.ts'
import type { Submission } from '../../../src/contracts/judge/submissions.ts'
import { QueryState } from '../../kit/states.tsx'
import { SubmissionLink } from '../submissions/links.tsx'
import { Result } from '../submissions/result.tsx'
import { useSubmission } from '../submissions/use-submission.ts'
import { NextSteps } from './next-steps.tsx'
import { OwnInput } from './own-input.tsx'
import { RunResult } from './run-result.tsx'
import { type AttemptKind, type Attempts, mayHaveSamples } from './use-attempts.ts'
import type { Code } from './use-code.ts'
import type { Venue } from './venue.ts'
import classes from './workspace.module.css'

const KINDS: AttemptKind[] = ['samples', 'input', 'submission']

function LatestResult({ id, isJustSent, code }: { id: string; isJustSent: boolean; code: Code }): ReactNode {
  const { t } = useTranslation('judge')
  const { query, progress } = useSubmission(id, isJustSent)

  function stepsFrom(submission: Submission): ReactNode {
    const { verdict, contest, assignment, language, source } = submission
    const isSolved = verdict === 'AC' && !contest && !assignment
    // Drafts stay in the browser, so on another device the editor is empty beside this result.
    const mayResume = !isJustSent && code.isBlank && code.accepted.some((each) => each.id === language)
    if (!isSolved && !mayResume) return null
    return (
      <Group gap="xs">
        {isSolved && <NextSteps submission={submission} />}
        {mayResume && (
          <Button variant="default" size="xs" onClick={() => code.replace(language, source)}>
            {t('result.resume')}
          </Button>
        )}
      </Group>
    )
  }

  return (
    <QueryState query={query}>
      {(submission) => (
        <Result
          submission={submission}
          progress={progress}
          isDated
          next={stepsFrom(submission)}
          aside={
            <SubmissionLink submission={submission} size="sm" py={4}>
              {t('result.details')}
            </SubmissionLink>
          }
        />
      )}
    </QueryState>
  )
}

function Hint({ children }: { children: string }): ReactNode {
  return (
    <Text size="sm" c="dimmed" ta="center">
      {children}
    </Text>
  )
}

function SizeButton({ isTall, onClick }: { isTall: boolean; onClick: () => void }): ReactNode {
  const { t } = useTranslation('judge')
  const Picture = isTall ? IconChevronsDown : IconChevronsUp
  const label = t(isTall ? 'result.shrink' : 'result.enlarge')
  return (
    <Tooltip label={label}>
      <ActionIcon className={classes.sizeButton} variant="subtle" color="gray" aria-label={label} onClick={onClick}>
        <Picture size={16} aria-hidden />
      </ActionIcon>
    </Tooltip>
  )
}

interface ResultPaneProps {
  problem: Problem
  venue: Venue
  code: Code
  attempts: Attempts
}

/** The latest run of each kind and the latest submission, which alone is there again after a reload. */
export function ResultPane({ problem, venue, code, attempts }: ResultPaneProps): ReactNode {
  const { t } = useTranslation('judge')
  const { shown, ids, runs } = attempts
  const pane = useRef<HTMLElement>(null)
  const [isTall, setTall] = useState(false)
  const submissionId = ids.submission ?? venue.lastSubmissionId
  const isFilled = { samples: ids.samples, input: true, submission: submissionId }[shown]
  // A contest may tell no more than the verdict, which needs little room.
  const usualSize = venue.event?.kind === 'contest' && shown === 'submission' ? 'fitted' : 'usual'
  useEffect(() => {
    if (Object.keys(ids).length > 0) pane.current?.scrollIntoView({ block: 'nearest' })
  }, [ids])

  const runOnInput = (): void => void (code.language && attempts.send('input', code.language, code.source))
  return (
    <Card
      ref={pane}
      component="section"
      aria-label={t('result.pane')}
      padding={0}
      className={classes.resultPane}
      data-size={isFilled ? (isTall ? 'tall' : usualSize) : undefined}
    >
      <Tabs
        value={shown}
        // A hidden tab goes on following its submission, whose verdict is news to the lists.
        keepMountedMode="display-none"
        onChange={(kind) => attempts.show(kind as AttemptKind)}
        classNames={{ root: classes.tabs, panel: classes.resultPanel }}
      >
        <Group className={classes.resultBar} gap={0} wrap="nowrap">
          <Tabs.List className={classes.tabList} flex={1}>
            {KINDS.map((kind) => (
              <Tabs.Tab key={kind} value={kind} px="sm">
                {t(`result.tabs.${kind}`)}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          {isFilled && <SizeButton isTall={isTall} onClick={() => setTall(!isTall)} />}
        </Group>
        <Tabs.Panel value="samples" tabIndex={0}>
          {ids.samples ? (
            <RunResult {...runs.samples} />
          ) : (
            <Hint>{t(mayHaveSamples(problem) ? 'run.none' : 'fields.no_samples')}</Hint>
          )}
        </Tabs.Panel>
        <Tabs.Panel value="input" tabIndex={0}>
          <div className={classes.inputAndRun}>
            <OwnInput problem={problem} attempts={attempts} onRun={runOnInput} />
            {ids.input ? <RunResult {...runs.input} /> : <Hint>{t('run.noneOnInput')}</Hint>}
          </div>
        </Tabs.Panel>
        <Tabs.Panel value="submission" tabIndex={0}>
          {submissionId ? (
            <LatestResult
              key={submissionId}
              id={submissionId}
              isJustSent={submissionId === ids.submission}
              code={code}
            />
          ) : (
            <Hint>{t('result.none')}</Hint>
          )}
        </Tabs.Panel>
      </Tabs>
    </Card>
  )
}
