import { Alert, Anchor, Box, Card, Code, SimpleGrid, Stack, Text, Title } from '@mantine/core'
import { IconServerOff } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { JudgeStatus, JudgeWorker, UnfitProblem } from '../../../src/contracts/judge/abilities.ts'
import { api } from '../../kit/api.ts'
import { Page } from '../../kit/page.tsx'
import { EmptyState, ErrorState, QueryState } from '../../kit/states.tsx'
import { Time } from '../../kit/time.tsx'
import { PROBLEMS_KEY } from '../query-keys.ts'
import { formatMemory } from '../units.ts'
import { Check } from './check.tsx'
import { ObstacleLines } from './judge-notice.tsx'

const REFRESH_MS = 5000

function UnfitProblems(): ReactNode {
  const { t } = useTranslation('judge')
  const { data, error, refetch } = useQuery({
    queryKey: [...PROBLEMS_KEY, 'unfit'],
    queryFn: () => api.get<{ items: UnfitProblem[] }>('/admin/judge/unfit-problems'),
  })
  if (error) return <ErrorState error={error} onRetry={refetch} />
  if (!data?.items.length) return null
  return (
    <Card>
      <Stack gap="sm">
        <Title order={2}>{t('status.obstacles.listTitle')}</Title>
        <Text size="sm">{t('status.obstacles.notCharged')}</Text>
        {data.items.map(({ id, slug, title, obstacles }) => (
          <div key={id}>
            <Anchor component={Link} to={`/problems/${slug}`} size="sm" fw={600}>
              {title}
            </Anchor>
            <Box fz="sm" c="dimmed">
              <ObstacleLines obstacles={obstacles} />
            </Box>
          </div>
        ))}
      </Stack>
    </Card>
  )
}

function Worker({ worker }: { worker: JudgeWorker }): ReactNode {
  const { t } = useTranslation('judge')
  const { command, host, pid, version, started_at, sandbox, languages, slots, memory_kb } = worker
  return (
    <Card>
      <Stack gap="sm">
        <div>
          <Title order={2}>{host}</Title>
          <Text size="sm" c="dimmed">
            {t('status.process', { command, pid, version })} <Time value={started_at} />
          </Text>
        </div>
        {sandbox?.backend === 'portable' && (
          <Alert role="note" color="blue">
            {t('status.portable.advice')} <Code>apt-get install g++ python3 bubblewrap</Code>
          </Alert>
        )}
        {sandbox ? (
          <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xl" verticalSpacing="md">
            <Stack gap="sm">
              <Title order={3}>{t('status.sandbox')}</Title>
              <Text size="sm">
                {sandbox.backend ? t('status.inUse', { backend: sandbox.backend, slots }) : t('status.noSandbox')}{' '}
                {sandbox.backend && memory_kb !== undefined && t('status.memory', { memory: formatMemory(memory_kb) })}
              </Text>
              {sandbox.checks.map(({ name, ok, detail, finding }) => (
                <Check key={name} name={name} isOk={ok} detail={detail} finding={finding} />
              ))}
            </Stack>
            <Stack gap="sm">
              <Title order={3}>{t('status.languages')}</Title>
              {languages.map(({ id, name, available, version, reason, finding }) => (
                <Check key={id} name={name} isOk={available} detail={reason ?? version} finding={finding} />
              ))}
            </Stack>
          </SimpleGrid>
        ) : (
          <Text size="sm">{t('status.examining')}</Text>
        )}
      </Stack>
    </Card>
  )
}

export function StatusPage(): ReactNode {
  const { t } = useTranslation('judge')
  const query = useQuery({
    queryKey: ['judge', 'status'],
    queryFn: () => api.get<JudgeStatus>('/admin/judge'),
    refetchInterval: REFRESH_MS,
  })
  return (
    <Page title={t('status.title')} description={t('status.description')}>
      <UnfitProblems />
      <QueryState query={query}>
        {({ workers }) =>
          workers.length > 0 ? (
            workers.map((worker) => <Worker key={worker.id} worker={worker} />)
          ) : (
            <Card>
              <EmptyState
                icon={IconServerOff}
                color="yellow"
                title={t('status.none')}
                description={t('status.noneHint')}
                action={<Code fz="sm">tokiba worker --queues judge</Code>}
              />
            </Card>
          )
        }
      </QueryState>
    </Page>
  )
}
