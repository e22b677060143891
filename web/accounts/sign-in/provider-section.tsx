import { Badge, Button, Group, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { OidcLink, OidcStart } from '../../../src/contracts/sign-in.ts'
import { api } from '../../kit/api.ts'
import { showDialog } from '../../kit/dialog.ts'
import { Section } from '../../kit/section.tsx'
import { useUser } from '../../kit/session.ts'
import { QueryState } from '../../kit/states.tsx'
import { ProofDialog } from './proof-dialog.tsx'
import { leaveForProvider } from './trip.ts'

async function beginLinking(proof: object): Promise<void> {
  leaveForProvider(await api.post<OidcStart>('/me/oidc/start', proof), { purpose: 'link', next: '/settings' })
}

export function ProviderSection({ name }: { name: string }): ReactNode {
  const { t } = useTranslation('accounts')
  const hasPassword = useUser().has_password
  const query = useQuery({ queryKey: ['own-oidc'], queryFn: () => api.get<OidcLink>('/me/oidc') })

  function link(): void {
    const title = t('provider.link', { name })
    const texts = { title, message: t('provider.linkMessage', { name }), action: t('provider.continue', { name }) }
    showDialog((close) => <ProofDialog {...texts} save={beginLinking} onClose={close} />)
  }

  function unlink(): void {
    const save = (proof: object): Promise<unknown> => api.post('/me/oidc/removal', proof).then(() => query.refetch())
    const title = t('provider.unlinkTitle', { name })
    const texts = { title, message: t('provider.unlinkMessage'), action: t('provider.unlink') }
    showDialog((close) => <ProofDialog {...texts} save={save} onClose={close} />)
  }

  return (
    <Section title={name} description={t('provider.description', { name })}>
      <QueryState query={query}>
        {({ is_linked }) =>
          is_linked ? (
            <Group gap="sm">
              <Badge color="green">{t('provider.linked')}</Badge>
              {hasPassword ? (
                <Button variant="subtle" color="red" onClick={unlink}>
                  {t('provider.unlink')}
                </Button>
              ) : (
                <Text size="sm" c="dimmed">
                  {t('errors.last_way_in')}
                </Text>
              )}
            </Group>
          ) : (
            <Group>
              <Button variant="default" onClick={link}>
                {t('provider.link', { name })}
              </Button>
            </Group>
          )
        }
      </QueryState>
    </Section>
  )
}
