import { Alert, Button, Card, Divider, Group, SimpleGrid, Stack, Text, Title } from '@mantine/core'
import { type ReactNode, useId } from 'react'
import { useTranslation } from 'react-i18next'
import type { Domain } from '../../../src/contracts/links/domains.ts'
import { api, apiPath } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { useUser } from '../../kit/session.ts'
import { Colleagues } from './colleagues.tsx'
import { DnsSteps, WhereToPoint } from './dns-steps.tsx'
import { RemoveButton, StateBadge } from './domain-parts.tsx'
import { DomainFallbacks } from './fallback-form.tsx'
import { useAction } from './use-domains.ts'

function LeaveButton({ domain: { id, display_host: host } }: { domain: Domain }): ReactNode {
  const { t } = useTranslation('links')
  const { username } = useUser()
  const leave = useAction(async () => {
    const question = { title: t('domains.leaveTitle', { host }), message: t('domains.leaveMessage') }
    if (!(await askToConfirm({ ...question, action: t('domains.leave') }))) return
    await api.delete(apiPath`/link-domains/${id}/colleagues/${username}`)
    return t('domains.left', { host })
  })
  return (
    <Button variant="default" size="xs" onClick={() => leave.mutate()}>
      {t('domains.leave')}
    </Button>
  )
}

export function DomainCard({ domain }: { domain: Domain }): ReactNode {
  const { t } = useTranslation('links')
  const id = useId()
  const isOwner = domain.role === 'owner'
  return (
    <Card component="section" aria-labelledby={id}>
      <Stack>
        <Group justify="space-between" gap="xs">
          <Group gap="xs" flex="1 1 160px" miw={0}>
            <Title order={2} id={id} style={{ overflowWrap: 'anywhere' }}>
              {domain.display_host}
            </Title>
            <StateBadge domain={domain} />
          </Group>
          {isOwner ? <RemoveButton domain={domain} /> : <LeaveButton domain={domain} />}
        </Group>
        {!domain.is_usable && <Alert color="yellow">{t('domains.nowTheSite')}</Alert>}
        {isOwner ? (
          <>
            {!domain.is_verified && <DnsSteps domain={domain} />}
            {domain.is_verified && domain.is_usable && <WhereToPoint host={domain.display_host} />}
            <Divider />
            <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xl">
              <Stack gap="xs">
                <Title order={3}>{t('domains.fallbacks')}</Title>
                <DomainFallbacks domain={domain} />
              </Stack>
              <Colleagues domain={domain} />
            </SimpleGrid>
          </>
        ) : (
          <Text size="sm" c="dimmed">
            {t('domains.sharedBy', { name: domain.owner.display_name })}
          </Text>
        )}
      </Stack>
    </Card>
  )
}
