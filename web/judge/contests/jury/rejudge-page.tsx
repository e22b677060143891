import { Button, Card, Group, Progress, Stack, Text, Title } from '@mantine/core'
import { useMutation, useQuery } from '@tanstack/react-query'
import { useParams } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Person } from '../../../../src/contracts/accounts.ts'
import type { ContestRejudge } from '../../../../src/contracts/judge/contests/jury-rejudges.ts'
import { api, apiPath } from '../../../kit/api.ts'
import { askToConfirm } from '../../../kit/confirm.ts'
import { ProfileLink } from '../../../kit/profile-link.tsx'
import { queryClient } from '../../../kit/query-client.ts'
import { QueryState } from '../../../kit/states.tsx'
import { Time } from '../../../kit/time.tsx'
import { toastError } from '../../../kit/toast.ts'
import { VerdictChange } from '../../rejudging/rejudged-list.tsx'
import classes from '../../table.module.css'
import { contestKey, useContest } from '../use-contest.tsx'
import { isUnderWay, PROGRESS_POLL_MS } from './queries.ts'
import { RejudgeEffectTable } from './rejudge-effect.tsx'
import { Scope, Tally } from './rejudge-summary.tsx'
import { RejudgedRuns } from './rejudged-runs.tsx'

const rejudgeKey = (contestId: string, id: string): string[] => [...contestKey(contestId, 'rejudges'), 'one', id]

function DecisionButton({ rejudge, verb }: { rejudge: ContestRejudge; verb: 'apply' | 'cancel' }): ReactNode {
  const { t } = useTranslation('contests')
  const { id } = useContest()
  const decide = useMutation({
    mutationFn: () => api.post<ContestRejudge>(apiPath`/contests/${id}/jury/rejudges/${rejudge.id}/${verb}`),
    onSuccess: (decided) => queryClient.setQueryData(rejudgeKey(id, rejudge.id), decided),
    onError: toastError,
  })
  const action = t(`jury.rejudge.${verb}`)
  async function ask(): Promise<void> {
    if (await askToConfirm({ title: action, message: t(`jury.rejudge.${verb}Hint`), action })) decide.mutate()
  }
  return (
    <Button
      variant={verb === 'apply' ? 'filled' : 'default'}
      disabled={verb === 'apply' && rejudge.status !== 'ready'}
      loading={decide.isPending}
      onClick={ask}
    >
      {action}
    </Button>
  )
}

function Deed({ label, by, at }: { label: string; by: Person | null; at: string }): ReactNode {
  return (
    <span>
      {label} <Time value={at} />
      {by && (
        <>
          {' '}
          · <ProfileLink person={by} />
        </>
      )}
    </span>
  )
}

function Overview({ rejudge }: { rejudge: ContestRejudge }): ReactNode {
  const { t } = useTranslation(['contests', 'judge'])
  const { status, decided_at, total_count } = rejudge
  const isHeld = status === 'judging' || status === 'ready'
  const decision = t(`jury.rejudge.statuses.${status === 'cancelled' ? status : 'applied'}`)
  const doneCount = status === 'applying' ? rejudge.applied_count : rejudge.judged_count
  return (
    <Stack>
      <Card>
        <Stack gap="sm">
          <div className={classes.name}>
            <Title order={2}>
              <Scope rejudge={rejudge} />
            </Title>
            <Text size="sm" style={{ whiteSpace: 'pre-wrap' }}>
              {rejudge.reason}
            </Text>
            <Group gap="0 16px" fz="xs" c="dimmed">
              <Deed label={t('jury.rejudge.started')} by={rejudge.started_by} at={rejudge.created_at} />
              {decided_at && <Deed label={decision} by={rejudge.decided_by} at={decided_at} />}
            </Group>
          </div>
          <div role="status">
            <Tally rejudge={rejudge} />
          </div>
          {isUnderWay(rejudge) && (
            <Progress aria-label={t('judge:rejudge.progress')} value={(100 * doneCount) / (total_count || 1)} />
          )}
          {rejudge.changes.map(({ before, after, count }) => (
            <Group key={`${before} ${after}`} gap="0 12px">
              <VerdictChange before={before} after={after} />
              <Text size="sm">{t('jury.rejudge.count', { count })}</Text>
            </Group>
          ))}
          {rejudge.failed_count > 0 && <Text size="sm">{t('judge:rejudge.failedHint')}</Text>}
          <Text size="sm" c="dimmed">
            {t(`jury.rejudge.meanings.${status}`)}
          </Text>
          {isHeld && (
            <Group gap="xs">
              <DecisionButton rejudge={rejudge} verb="apply" />
              <DecisionButton rejudge={rejudge} verb="cancel" />
            </Group>
          )}
        </Stack>
      </Card>
      {status === 'ready' && <RejudgeEffectTable rejudge={rejudge} />}
      <RejudgedRuns rejudge={rejudge} />
    </Stack>
  )
}

export function JuryRejudgePage(): ReactNode {
  const { id, rejudgeId } = useParams({ from: '/contests/$id/jury/rejudges/$rejudgeId' })
  const query = useQuery({
    queryKey: rejudgeKey(id, rejudgeId),
    queryFn: () => api.get<ContestRejudge>(apiPath`/contests/${id}/jury/rejudges/${rejudgeId}`),
    refetchInterval: ({ state }) => state.data !== undefined && isUnderWay(state.data) && PROGRESS_POLL_MS,
  })
  return <QueryState query={query}>{(rejudge) => <Overview rejudge={rejudge} />}</QueryState>
}
