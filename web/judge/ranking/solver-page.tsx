import { Group, SimpleGrid, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import { useParams } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Activity, SolvedProblem, Solver } from '../../../src/contracts/judge/ranking.ts'
import { api, apiPath } from '../../kit/api.ts'
import { ButtonLink, TextLink } from '../../kit/links.tsx'
import { Page } from '../../kit/page.tsx'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import { Section } from '../../kit/section.tsx'
import { EmptyState, QueryState } from '../../kit/states.tsx'
import { Time } from '../../kit/time.tsx'
import { SUBMISSIONS_KEY } from '../query-keys.ts'
import { ProblemLink } from '../submissions/links.tsx'
import classes from '../table.module.css'
import { Calendar } from './calendar.tsx'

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
          <SimpleGrid component="ul" cols={{ base: 1, xs: 2, md: 4 }} spacing="sm" m={0} p={0}>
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

function Profile({ solver: { user, rank, solved_count }, path }: { solver: Solver; path: string }): ReactNode {
  const { t } = useTranslation('judge')
  const description = (
    <Group gap="2px 16px">
      <span>@{user.username}</span>
      <span>{t('solver.solvedCount', { count: solved_count })}</span>
      {rank !== null && (
        <TextLink to="/ranking" size="sm" fw={600}>
          {t('solver.rank', { rank })}
        </TextLink>
      )}
    </Group>
  )
  const shared = (
    <ButtonLink to="/submissions" search={{ author: 'sharing', username: user.username }} variant="default">
      {t('solver.shared')}
    </ButtonLink>
  )
  return (
    <Page title={user.display_name || user.username} description={description} actions={shared}>
      <ActivitySection path={`${path}/activity`} />
      <SolvedSection path={`${path}/problems`} />
    </Page>
  )
}

export function SolverPage(): ReactNode {
  const path = apiPath`/solvers/${useParams({ from: '/solvers/$username' }).username}`
  const query = useQuery({ queryKey: [...SUBMISSIONS_KEY, path], queryFn: () => api.get<Solver>(path) })
  return (
    <QueryState query={query} isPage>
      {(solver) => <Profile solver={solver} path={path} />}
    </QueryState>
  )
}
