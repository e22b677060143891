import { Badge, Box, Button, Card, Group, Text } from '@mantine/core'
import { IconMailForward } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ListedInvitation } from '../../../src/contracts/accounts.ts'
import { api, apiPath } from '../../kit/api.ts'
import { askToConfirm } from '../../kit/confirm.ts'
import { Page } from '../../kit/page.tsx'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import classes from '../../kit/rows.module.css'
import { useSite } from '../../kit/site.ts'
import { EmptyState } from '../../kit/states.tsx'
import { formatTime } from '../../kit/time.tsx'
import { toast, toastError } from '../../kit/toast.ts'
import { INVITATIONS_KEY, InviteButton } from '../invite.tsx'

function InvitationRow({
  invitation,
  reload,
}: {
  invitation: ListedInvitation
  reload(): Promise<unknown>
}): ReactNode {
  const { t, i18n } = useTranslation('accounts')
  const { id, note, email, role, uses, max_uses, invited_by, expires_at } = invitation
  const name = [note, email].filter(Boolean).join(' · ') || t('invite.link')
  const revoke = useMutation({
    mutationFn: () => api.delete(apiPath`/admin/invitations/${id}`),
    onSuccess: () => toast(t('invitations.revoked')),
    onError: toastError,
    onSettled: reload,
  })

  async function askAndRevoke(): Promise<void> {
    const title = t('keys.revokeTitle', { name })
    if (await askToConfirm({ title, message: t('invitations.revokeMessage'), action: t('keys.revoke') }))
      revoke.mutate()
  }

  const facts = [
    t('invitations.uses', { uses, max: max_uses }),
    t('keys.expiresOn', { date: formatTime(expires_at, i18n.language) }),
    invited_by && t('invitations.by', { name: invited_by.display_name }),
  ]
  return (
    <li className={classes.row}>
      <Box flex="1 1 240px" miw={0} style={{ overflowWrap: 'anywhere' }}>
        <Group gap={6}>
          <Text fw={600} size="sm">
            {name}
          </Text>
          <Badge color={role === 'user' ? 'gray' : undefined}>{t(`roles.${role}`)}</Badge>
          {uses >= max_uses && <Badge color="green">{t('invitations.usedUp')}</Badge>}
        </Group>
        <Text size="xs" c="dimmed" mt={2}>
          {facts.filter(Boolean).join(' · ')}
        </Text>
      </Box>
      {uses < max_uses && (
        <Button variant="default" size="xs" loading={revoke.isPending} onClick={askAndRevoke}>
          {t('keys.revoke')}
        </Button>
      )}
    </li>
  )
}

export function InvitationsPage(): ReactNode {
  const { t } = useTranslation('accounts')
  const { registration } = useSite()
  const list = usePagedList<ListedInvitation>(INVITATIONS_KEY, '/admin/invitations')
  const empty = <EmptyState icon={IconMailForward} title={t('invitations.none')} description={t('invitations.hint')} />
  return (
    <Page
      title={t('invitations.title')}
      description={t(`users.registration.${registration}`)}
      actions={<InviteButton />}
    >
      <Card>
        <ListState list={list} empty={empty}>
          {(invitations) => (
            <ul className={`${classes.rows} ${classes.flush}`}>
              {invitations.map((invitation) => (
                <InvitationRow key={invitation.id} invitation={invitation} reload={() => list.query.refetch()} />
              ))}
            </ul>
          )}
        </ListState>
      </Card>
    </Page>
  )
}
