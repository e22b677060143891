import { Card, Group, Stack, Text, Title } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useParams } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { JuryRunDetail } from '../../../../src/contracts/judge/contests/jury.ts'
import { useAddressState } from '../../../kit/address-state.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { TextLink } from '../../../kit/links.tsx'
import { Section } from '../../../kit/section.tsx'
import { QueryState } from '../../../kit/states.tsx'
import { languageName } from '../../languages.ts'
import { Result } from '../../submissions/result.tsx'
import { Source } from '../../submissions/submission-page.tsx'
import { VerdictLabel } from '../../submissions/verdict.tsx'
import classes from '../../table.module.css'
import { EntrantName } from '../ceremony/entrant-name.tsx'
import { ProblemLabel } from '../competing/problem-label.tsx'
import { contestKey, useContest } from '../use-contest.tsx'
import { PROGRESS_POLL_MS } from './queries.ts'
import { RulingActions } from './ruling-actions.tsx'
import { PointsChange, RunMarks, RunTime } from './run-facts.tsx'
import { Judgings, Rulings } from './run-history.tsx'

function Heading({ run }: { run: JuryRunDetail }): ReactNode {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  const { entrant, problem, submission } = run
  const tries = { entrant: entrant.id, problem: problem.id }
  return (
    <Card>
      <Stack gap="sm">
        <div className={classes.name}>
          <Title order={2}>
            <EntrantName {...entrant} />
          </Title>
          <Group gap="0 16px" fz="sm">
            <span>
              <ProblemLabel problem={problem} /> {problem.title}
            </span>
            <Text span size="sm" c="dimmed">
              <RunTime run={run} /> · {languageName(run.language)}
              {submission?.author && ` · @${submission.author.username}`}
            </Text>
            <TextLink to="/contests/$id/jury/runs" params={{ id }} search={tries} size="sm" py={2} underline="always">
              {t('jury.run.otherTries')}
            </TextLink>
          </Group>
        </div>
        <Group gap="2px 12px" role="status">
          <VerdictLabel
            verdict={run.verdict}
            status={run.status}
            isWaitingForWorker={run.is_imported && !run.verdict}
            isLarge
          />
          <PointsChange before={null} after={run.score} />
          <RunMarks run={run} />
        </Group>
        {run.is_imported && <Text size="sm">{t('jury.run.imported')}</Text>}
        <RulingActions run={run} />
      </Stack>
    </Card>
  )
}

function Details({ run, onShow }: { run: JuryRunDetail; onShow(number: number): void }): ReactNode {
  const { t } = useTranslation('contests')
  const { submission, shown_judging: number } = run
  const shown = run.judgings.find((judging) => judging.number === number)
  return (
    <Stack>
      <Heading run={run} />
      <Rulings rulings={run.rulings} />
      <Judgings run={run} onShow={onShow} />
      {submission && (
        <>
          <Section
            title={t('jury.run.tests')}
            description={t(shown?.is_current ? 'jury.run.testsCount' : 'jury.run.testsDoNotCount', { number })}
          >
            <Result key={number} submission={submission} progress={undefined} />
          </Section>
          <Source submission={submission} />
        </>
      )}
    </Stack>
  )
}

export function JuryRunPage(): ReactNode {
  const { id, runId } = useParams({ from: '/contests/$id/jury/runs/$runId' })
  const [judging, setJudging] = useAddressState('judging')
  const query = useQuery({
    queryKey: [...contestKey(id, 'runs'), 'jury-run', runId, judging],
    queryFn: () =>
      api.get<JuryRunDetail>(apiPath`/contests/${id}/jury/runs/${runId}`, { query: { judging: judging || undefined } }),
    placeholderData: (previous) => (previous?.id === runId ? previous : undefined),
    refetchInterval: ({ state }) =>
      state.data?.judgings.some(({ status }) => status !== 'done') === true && PROGRESS_POLL_MS,
  })
  return (
    <QueryState query={query}>
      {(run) => <Details run={run} onShow={(number) => setJudging(String(number))} />}
    </QueryState>
  )
}
