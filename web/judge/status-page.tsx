import { Badge, Box, Card, Group, Stack, Text, Title } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { JudgeStatus } from '../../src/contracts/judge.ts'
import { api } from '../kit/api.ts'
import { Page } from '../kit/page.tsx'
import { QueryState } from '../kit/states.tsx'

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

export function StatusPage(): ReactNode {
  const { t } = useTranslation('judge')
  const query = useQuery({ queryKey: ['judge', 'status'], queryFn: () => api.get<JudgeStatus>('/admin/judge') })
  return (
    <Page title={t('status.title')} description={t('status.description')}>
      <QueryState query={query}>
        {({ sandbox: { backend, checks }, languages, slots }) => (
          <>
            <Card>
              <Stack gap="sm">
                <Title order={2}>{t('status.sandbox')}</Title>
                <Text size="sm">{backend ? t('status.inUse', { backend, slots }) : t('status.noSandbox')}</Text>
                {checks.map(({ name, ok, detail }) => (
                  <Check key={name} name={name} isOk={ok} detail={detail} />
                ))}
              </Stack>
            </Card>
            <Card>
              <Stack gap="sm">
                <Title order={2}>{t('status.languages')}</Title>
                {languages.map(({ id, name, available, version, reason }) => (
                  <Check key={id} name={name} isOk={available} detail={reason ?? version} />
                ))}
              </Stack>
            </Card>
          </>
        )}
      </QueryState>
    </Page>
  )
}
