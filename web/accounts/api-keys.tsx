import { Anchor, Badge, Box, Button, Code, Group, Text } from '@mantine/core'
import { IconKey } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ApiKey } from '../../src/contracts/accounts.ts'
import { API_ROOT, api, apiPath } from '../kit/api.ts'
import { askToConfirm } from '../kit/confirm.ts'
import { ListState, usePagedList } from '../kit/paged-list.tsx'
import classes from '../kit/rows.module.css'
import { Section } from '../kit/section.tsx'
import { useUser } from '../kit/session.ts'
import { EmptyState } from '../kit/states.tsx'
import { formatTime } from '../kit/time.tsx'
import { toast, toastError } from '../kit/toast.ts'
import { NewApiKeyButton } from './new-api-key.tsx'
import { useAreas, type VERBS } from './scopes.ts'

function Scopes({ scopes }: { scopes: string[] | null }): ReactNode {
  const { t } = useTranslation('accounts')
  const areas = useAreas()
  if (!scopes) return <Badge color="gray">{t('keys.fullAccess')}</Badge>
  // The scope of a module that is off shows too, since it counts again once that is on.
  return scopes.map((scope) => {
    const [id, verb] = scope.split(':') as [string, (typeof VERBS)[number]]
    const name = areas.find((area) => area.id === id)?.name ?? id
    return <Badge key={scope} color="gray">{`${name}: ${t(`keys.${verb}`)}`}</Badge>
  })
}

function KeyRow({ apiKey, onRevoked }: { apiKey: ApiKey; onRevoked: () => Promise<unknown> }): ReactNode {
  const { t, i18n } = useTranslation('accounts')
  const { id, name, prefix, scopes, role, created_at, expires_at } = apiKey
  const isBelowOwner = role !== useUser().role
  const revoke = useMutation({
    mutationFn: () => api.delete(apiPath`/me/api-keys/${id}`),
    async onSuccess() {
      await onRevoked()
      toast(t('keys.revoked'))
    },
    onError: toastError,
  })

  async function askAndRevoke(): Promise<void> {
    const question = {
      title: t('keys.revokeTitle', { name }),
      message: t('keys.revokeMessage'),
      action: t('keys.revoke'),
    }
    if (await askToConfirm(question)) revoke.mutate()
  }

  const date = (time: string): { date: string } => ({ date: formatTime(time, i18n.language, 'date') })
  const isExpired = expires_at !== null && Date.parse(expires_at) <= Date.now()
  const expiry = expires_at ? t(isExpired ? 'keys.expiredOn' : 'keys.expiresOn', date(expires_at)) : t('keys.noExpiry')
  return (
    <li className={classes.row}>
      <Box flex={1} miw={0}>
        <Text fw={600} size="sm">
          {name} <Code fw={400}>{prefix}…</Code>
        </Text>
        <Text size="xs" c={isExpired ? 'red' : 'dimmed'} mt={2}>
          {t('keys.createdOn', date(created_at))} · {expiry}
        </Text>
        <Group gap={4} mt={6}>
          <Scopes scopes={scopes} />
        </Group>
        {isBelowOwner && (
          <Text size="xs" c="dimmed" mt={6}>
            {t('keys.keepsRole', { role: t(`roles.${role}`) })}
          </Text>
        )}
      </Box>
      <Button variant="subtle" color="red" size="xs" loading={revoke.isPending} onClick={askAndRevoke}>
        {t('keys.revoke')}
      </Button>
    </li>
  )
}

export function ApiKeys(): ReactNode {
  const { t } = useTranslation('accounts')
  const list = usePagedList<ApiKey>(['api-keys'], '/me/api-keys')
  const reload = (): Promise<unknown> => list.query.refetch()
  return (
    <Section
      title={t('keys.title')}
      description={t('keys.description')}
      action={<NewApiKeyButton onCreated={reload} />}
    >
      <ListState
        list={list}
        empty={<EmptyState icon={IconKey} title={t('keys.none')} description={t('keys.noneHint')} />}
      >
        {(keys) => (
          <ul className={classes.rows}>
            {keys.map((key) => (
              <KeyRow key={key.id} apiKey={key} onRevoked={reload} />
            ))}
          </ul>
        )}
      </ListState>
      <Anchor href={`${API_ROOT}/docs`} size="sm" mt="md" w="fit-content">
        {t('keys.docs')}
      </Anchor>
    </Section>
  )
}
