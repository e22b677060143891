import { Badge, Box, Card, Code, Group, SimpleGrid, Stack, Text, Title } from '@mantine/core'
import { IconServerOff } from '@tabler/icons-react'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { JudgeStatus, JudgeWorker } from '../../../src/contracts/judge/abilities.ts'
import { api } from '../../kit/api.ts'
import { Page } from '../../kit/page.tsx'
import { EmptyState, QueryState } from '../../kit/states.tsx'
import { Time } from '../../kit/time.tsx'

const REFRESH_MS = 5000

function Check({ name, isOk, detail }: { name: string; isOk: boolean; detail: string | null }): ReactNode {
  const { t } = useTranslation('judge')
  return (
    <Group justify="space-between" align="flex-start" wrap="nowrap">
      <Box miw={0} lang="en">
        <Text size="sm" fw={600}>
          {name}
        </Text>
        <Text size="sm" c="dimmed">
          {detail}
        </Text>
      </Box>
      <Badge color={isOk ? 'teal' : 'red'} flex="none">
        {t(isOk ? 'status.works' : 'status.fails')}
      </Badge>
    </Group>
  )
}

function Worker({ worker }: { worker: JudgeWorker }): ReactNode {
  const { t } = useTranslation('judge')
  const { command, host, pid, version, started_at, sandbox, languages, slots } = worker
  return (
    <Card>
      <Stack gap="sm">
        <div>
          <Title order={2}>{host}</Title>
          <Text size="sm" c="dimmed">
            {t('status.process', { command, pid, version })} <Time value={started_at} />
          </Text>
        </div>
        {sandbox ? (
          <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xl" verticalSpacing="md">
            <Stack gap="sm">
              <Title order={3}>{t('status.sandbox')}</Title>
              <Text size="sm">
                {sandbox.backend ? t('status.inUse', { backend: sandbox.backend, slots }) : t('status.noSandbox')}
              </Text>
              {sandbox.checks.map(({ name, ok, detail }) => (
                <Check key={name} name={name} isOk={ok} detail={detail} />
              ))}
            </Stack>
            <Stack gap="sm">
              <Title order={3}>{t('status.languages')}</Title>
              {languages.map(({ id, name, available, version, reason }) => (
                <Check key={id} name={name} isOk={available} detail={reason ?? version} />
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
