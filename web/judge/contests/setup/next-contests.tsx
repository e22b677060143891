import { Group, Text } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ContestSummary } from '../../../../src/contracts/judge/contests/contests.ts'
import { TextLink } from '../../../kit/links.tsx'
import { usePagedList } from '../../../kit/paged-list.tsx'
import { Time } from '../../../kit/time.tsx'
import { CONTESTS_KEY } from '../contest-key.ts'
import classes from './setup.module.css'

/** Those that run, then those that start soonest. */
export function useNextContests(limit: number): ContestSummary[] {
  const running = usePagedList<ContestSummary>(CONTESTS_KEY, '/contests', { query: { phase: 'running' } })
  const upcoming = usePagedList<ContestSummary>(CONTESTS_KEY, '/contests', { query: { phase: 'upcoming' } })
  return [...running.items, ...upcoming.items].filter(({ is_published }) => is_published).slice(0, limit)
}

export function NextContest({ contest: { id, title, phase, starts_at } }: { contest: ContestSummary }): ReactNode {
  const { t } = useTranslation('judge')
  return (
    <Group justify="space-between" gap="0 8px" mih={24}>
      <TextLink to="/contests/$id" params={{ id }} size="sm" fw={600} className={classes.wrapped}>
        {title}
      </TextLink>
      <Text size="sm" c={phase === 'running' ? 'green' : 'dimmed'}>
        {phase === 'running' ? t('home.contestRunning') : <Time value={starts_at} format="relative" />}
      </Text>
    </Group>
  )
}
