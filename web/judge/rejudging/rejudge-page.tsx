import { Button, Card, Group, Progress, Stack, Text } from '@mantine/core'
import { useMutation, useQuery, useQueryClient } from '@tanstack/react-query'
import { useParams } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Rejudge } from '../../../src/contracts/judge/rejudges.ts'
import { api, apiPath } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { ButtonLink } from '../../kit/links.tsx'
import { Page } from '../../kit/page.tsx'
import { QueryState } from '../../kit/states.tsx'
import { Time } from '../../kit/time.tsx'
import { toastError } from '../../kit/toast.ts'
import { PersonLink } from '../submissions/links.tsx'
import { RejudgedList, VerdictChange } from './rejudged-list.tsx'
import { REJUDGES_KEY, Scope, Tally } from './summary.tsx'

const PROGRESS_POLL_MS = 1500

function StopButton({ id }: { id: string }): ReactNode {
  const { t } = useTranslation('judge')
  const queries = useQueryClient()
  const cancel = useMutation({
    mutationFn: () => api.post(apiPath`/rejudges/${id}/cancel`),
    onSuccess: () => queries.invalidateQueries({ queryKey: REJUDGES_KEY }),
    onError: toastError,
  })
  const action = t('rejudge.stop')
  async function ask(): Promise<void> {
    if (await askToConfirm({ title: action, message: t('rejudge.stopHint'), action })) cancel.mutate()
  }
  return (
    <Button variant="default" loading={cancel.isPending} onClick={ask}>
      {action}
    </Button>
  )
}

function Overview({ rejudge }: { rejudge: Rejudge }): ReactNode {
  const { t } = useTranslation('judge')
  const description = (
    <Group gap="2px 16px">
      <Scope rejudge={rejudge} />
      <Group gap={4}>
        {t('rejudge.startedBy')}
        <PersonLink person={rejudge.started_by} />
      </Group>
      <Time value={rejudge.created_at} />
    </Group>
  )
  const actions = (
    <>
      {rejudge.status === 'running' && <StopButton id={rejudge.id} />}
      <ButtonLink to="/rejudges" variant="default">
        {t('rejudge.all')}
      </ButtonLink>
    </>
  )
  return (
    <Page title={t('rejudge.title')} description={description} actions={actions}>
      <Card>
        <Stack gap="sm">
          <div role="status">
            <Tally rejudge={rejudge} />
          </div>
          <Progress
            aria-label={t('rejudge.progress')}
            value={(100 * rejudge.judged_count) / (rejudge.total_count || 1)}
          />
          {rejudge.changes.map(({ before, after, count }) => (
            <Group key={`${before} ${after}`} gap="0 12px">
              <VerdictChange before={before} after={after} />
              <Text size="sm">{t('rejudge.count', { count })}</Text>
            </Group>
          ))}
          {rejudge.failed_count > 0 && <Text size="sm">{t('rejudge.failedHint')}</Text>}
        </Stack>
      </Card>
      <RejudgedList rejudge={rejudge} />
    </Page>
  )
}

export function RejudgePage(): ReactNode {
  const { id } = useParams({ from: '/rejudges/$id' })
  const query = useQuery({
    queryKey: [...REJUDGES_KEY, id],
    queryFn: () => api.get<Rejudge>(apiPath`/rejudges/${id}`),
    refetchInterval: ({ state }) => state.data?.status === 'running' && PROGRESS_POLL_MS,
  })
  return (
    <QueryState query={query} isPage>
      {(rejudge) => <Overview rejudge={rejudge} />}
    </QueryState>
  )
}
