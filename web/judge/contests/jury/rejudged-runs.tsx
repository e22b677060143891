import { Badge, Box, Group, NativeSelect, Text } from '@mantine/core'
import { type ReactNode, useEffect } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestRejudge, RejudgedRun } from '../../../../src/contracts/judge/contests/jury-rejudges.ts'
import { useAddressChoice } from '../../../kit/address-state.ts'
import { apiPath } from '../../../kit/api.ts'
import { TextLink } from '../../../kit/links.tsx'
import { ListState, usePagedList } from '../../../kit/paged-list.tsx'
import rows from '../../../kit/rows.module.css'
import { Section } from '../../../kit/section.tsx'
import { EmptyState } from '../../../kit/states.tsx'
import { languageName } from '../../languages.ts'
import { OUTCOMES, VerdictChange } from '../../rejudging/rejudged-list.tsx'
import classes from '../../table.module.css'
import { EntrantName } from '../ceremony/entrant-name.tsx'
import { ProblemLabel } from '../competing/problem-label.tsx'
import { contestKey, useContest } from '../use-contest.tsx'
import { PointsChange, RunMarks, RunTime } from './run-facts.tsx'

function Row({ item }: { item: RejudgedRun }): ReactNode {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  const { run, judging } = item
  return (
    <li className={rows.row}>
      <Box flex="1 1 220px" fz="sm" className={classes.name}>
        <EntrantName {...run.entrant} />
        <Text size="xs" c="dimmed">
          <ProblemLabel problem={run.problem} /> <RunTime run={run} /> · {languageName(run.language)}
        </Text>
      </Box>
      <Group gap="2px 8px">
        <RunMarks run={run} />
        {item.is_superseded && (
          <Badge size="sm" color="gray">
            {t('jury.rejudge.superseded')}
          </Badge>
        )}
        <PointsChange before={item.score_before} after={item.score} />
        <TextLink to="/contests/$id/jury/runs/$runId" params={{ id, runId: run.id }} search={{ judging }} py={2}>
          <VerdictChange before={item.verdict_before} after={item.verdict} />
        </TextLink>
      </Group>
    </li>
  )
}

export function RejudgedRuns({
  rejudge: { id: rejudgeId, judged_count, status },
}: {
  rejudge: ContestRejudge
}): ReactNode {
  const { t } = useTranslation(['contests', 'judge'])
  const { id } = useContest()
  const [outcome, setOutcome] = useAddressChoice('outcome', OUTCOMES)
  const path = apiPath`/contests/${id}/jury/rejudges/${rejudgeId}/runs`
  const list = usePagedList<RejudgedRun>(contestKey(id, 'rejudges'), path, { query: { outcome } })
  const { refetch } = list.query
  // Progress is the sign that the list has changed.
  useEffect(() => void refetch(), [refetch, judged_count, status])
  const choice = (
    <NativeSelect
      aria-label={t('judge:rejudge.outcome')}
      data={OUTCOMES.map((value) => ({ value, label: t(`judge:rejudge.outcomes.${value}`) }))}
      value={outcome}
      onChange={(event) => setOutcome(event.currentTarget.value)}
    />
  )
  return (
    <Section title={t('jury.rejudge.runs')} description={t('judge:rejudge.listHint')} action={choice}>
      <ListState
        list={list}
        empty={<EmptyState title={t('jury.runs.noMatch')} description={t('judge:rejudge.otherOutcome')} />}
      >
        {(items) => (
          <ul className={rows.rows}>
            {items.map((item) => (
              <Row key={item.run.id} item={item} />
            ))}
          </ul>
        )}
      </ListState>
    </Section>
  )
}
