import { Badge, Button, Group, Stack, Text } from '@mantine/core'
import { useQuery } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { OwnEmail } from '../../../src/contracts/sign-in.ts'
import { api } from '../../kit/api.ts'
import { showDialog } from '../../kit/dialog.ts'
import { useLanguage } from '../../kit/i18n.ts'
import { Section } from '../../kit/section.tsx'
import { useSite } from '../../kit/site.ts'
import { QueryState } from '../../kit/states.tsx'
import { toast } from '../../kit/toast.ts'
import { ProofDialog } from './proof-dialog.tsx'

function Address({ address, isVerified }: { address: string; isVerified: boolean }): ReactNode {
  const { t } = useTranslation('accounts')
  return (
    <Group gap="xs">
      <Text size="sm" fw={600} style={{ overflowWrap: 'anywhere' }}>
        {address}
      </Text>
      <Badge color={isVerified ? 'green' : 'gray'}>{t(isVerified ? 'email.verified' : 'email.pending')}</Badge>
    </Group>
  )
}

export function EmailSection(): ReactNode {
  const { t } = useTranslation('accounts')
  const language = useLanguage()
  const hasMail = useSite().has_mail
  const query = useQuery({ queryKey: ['own-email'], queryFn: () => api.get<OwnEmail>('/me/email') })
  // An address outlives the site's mail, and must then still be removable.
  if (!hasMail && !query.data?.address) return null

  function propose(address: string): void {
    async function save(values: object): Promise<void> {
      await api.put('/me/email', { ...values, language })
      await query.refetch()
      toast(t('email.sent'))
    }
    const texts = { title: t('email.title'), message: t('email.proposeMessage'), action: t('email.send') }
    showDialog((close) => <ProofDialog {...texts} address={address} save={save} onClose={close} />)
  }

  function remove(): void {
    const save = (values: object): Promise<unknown> => api.post('/me/email/removal', values).then(() => query.refetch())
    const texts = { title: t('email.removeTitle'), message: t('email.removeMessage'), action: t('email.remove') }
    showDialog((close) => <ProofDialog {...texts} save={save} onClose={close} />)
  }

  return (
    <Section title={t('email.title')} description={t('email.description')}>
      <QueryState query={query}>
        {({ address, pending_address: pending }) => (
          <Stack gap="sm">
            {address && <Address address={address} isVerified />}
            {pending && <Address address={pending} isVerified={false} />}
            <Group gap="xs">
              {hasMail && (
                <Button variant="default" onClick={() => propose(pending ?? '')}>
                  {t(pending ? 'email.resend' : address ? 'email.change' : 'email.add')}
                </Button>
              )}
              {(address || pending) && (
                <Button variant="subtle" color="red" onClick={remove}>
                  {t('email.remove')}
                </Button>
              )}
            </Group>
          </Stack>
        )}
      </QueryState>
    </Section>
  )
}
