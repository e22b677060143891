import { Group, SimpleGrid, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Activity, SolvedProblem, Solver } from '../../../src/contracts/judge/ranking.ts'
import { api, apiPath } from '../../kit/api.ts'
import { TextLink } from '../../kit/links.tsx'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import { Section } from '../../kit/section.tsx'
import { useSession } from '../../kit/session.ts'
import { EmptyState, QueryState } from '../../kit/states.tsx'
import { Time } from '../../kit/time.tsx'
import { SUBMISSIONS_KEY } from '../query-keys.ts'
import { ProblemLink } from '../submissions/links.tsx'
import classes from '../table.module.css'
import { Calendar } from './calendar.tsx'
import ranking from './ranking.module.css'

function ActivitySection({ path }: { path: string }): ReactNode {
  const { t } = useTranslation('judge')
  const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone
  const query = useQuery({
    queryKey: [...SUBMISSIONS_KEY, path, time_zone],
    queryFn: () => api.get<Activity>(path, { query: { time_zone } }),
  })
  return (
    <Section title={t('solver.activity')} description={t('solver.activityHint')}>
      <QueryState query={query}>{({ days }) => <Calendar days={days} />}</QueryState>
    </Section>
  )
}

function SolvedSection({ path }: { path: string }): ReactNode {
  const { t } = useTranslation('judge')
  const list = usePagedList<SolvedProblem>(SUBMISSIONS_KEY, path, { query: { limit: 100 } })
  return (
    <Section title={t('solver.solved')} description={t('solver.solvedHint')}>
      <ListState list={list} empty={<EmptyState title={t('solver.none')} description={t('solver.noneHint')} />}>
        {(problems) => (
          <SimpleGrid component="ul" cols={{ base: 1, xs: 2, sm: 3 }} spacing="sm" m={0} p={0}>
            {problems.map((problem) => (
              <li key={problem.id} className={classes.name} style={{ listStyle: 'none' }}>
                <ProblemLink problem={problem} />
                <Text size="xs" c="dimmed">
                  <Time value={problem.solved_at} format="date" />
                </Text>
              </li>
            ))}
          </SimpleGrid>
        )}
      </ListState>
    </Section>
  )
}

function Facts({ username }: { username: string }): ReactNode {
  const { t } = useTranslation('judge')
  const path = apiPath`/solvers/${username}`
  const { data } = useQuery({ queryKey: [...SUBMISSIONS_KEY, path], queryFn: () => api.get<Solver>(path) })
  // The height is kept while it loads, so that the tabs below do not move under the pointer.
  return (
    <Group gap="2px 16px" mih={24}>
      {data && (
        <>
          <Text size="sm">{t('solver.solvedCount', { count: data.solved_count })}</Text>
          {data.rank !== null && (
            <TextLink to="/ranking" size="sm" fw={600}>
              {t('solver.rank', { rank: data.rank })}
            </TextLink>
          )}
          <TextLink to="/submissions" search={{ author: 'sharing', username }} size="sm" fw={600}>
            {t('solver.shared')}
          </TextLink>
        </>
      )}
    </Group>
  )
}

export function SolverFacts({ username }: { username: string }): ReactNode {
  return useSession().user && <Facts username={username} />
}

export function Solving({ username }: { username: string }): ReactNode {
  const path = apiPath`/solvers/${username}`
  return (
    <div className={ranking.sections}>
      <ActivitySection path={`${path}/activity`} />
      <SolvedSection path={`${path}/problems`} />
    </div>
  )
}
