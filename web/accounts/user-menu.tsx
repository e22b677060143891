import { ActionIcon, Menu, Text } from '@mantine/core'
import { IconDots, IconGauge, IconId, IconKey, IconTrash } from '@tabler/icons-react'
import { useRouter } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ManagedUser } from '../../src/contracts/accounts.ts'
import { api, apiPath } from '../kit/api.ts'
import { showDialog } from '../kit/dialog.ts'
import { askForReason } from '../kit/reason-dialog.tsx'
import { useUser } from '../kit/session.ts'
import { useSite } from '../kit/site.ts'
import { toast } from '../kit/toast.ts'
import { ResetDialog } from './reset-password.tsx'
import { DetailsDialog } from './school-details.tsx'

/** What an admin seldom does to an account. */
export function UserMenu({ user, onChanged }: { user: ManagedUser; onChanged(): Promise<void> }): ReactNode {
  const { t } = useTranslation('accounts')
  const router = useRouter()
  const isSelf = useUser().id === user.id
  const hasPlan = useSite().modules.includes('links') && !user.is_temporary
  const name = user.username
  const whyNoReset = user.is_temporary ? 'inContest' : isSelf ? 'inSettings' : user.role === 'admin' && 'demoteFirst'

  function askToDelete(): void {
    askForReason({
      title: t('deleteUser.title', { name }),
      message: t('deleteUser.message'),
      action: t('ownData.confirm'),
      async act(grounds) {
        await api.post(apiPath`/admin/users/${user.id}/deletion`, grounds)
        await onChanged()
        toast(t('deleteUser.done', { name }))
      },
    })
  }

  return (
    <Menu position="bottom-end" width={260}>
      <Menu.Target>
        <ActionIcon variant="subtle" color="gray" size={30} aria-label={t('users.more', { name })}>
          <IconDots size={18} aria-hidden />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item
          leftSection={<IconId size={16} aria-hidden />}
          onClick={() => showDialog((close) => <DetailsDialog user={user} onSaved={onChanged} onClose={close} />)}
        >
          {t('details.title')}
        </Menu.Item>
        {hasPlan && (
          <Menu.Item
            leftSection={<IconGauge size={16} aria-hidden />}
            onClick={() => router.navigate({ to: '/links/plans', search: { q: name } })}
          >
            {t('users.plan')}
          </Menu.Item>
        )}
        <Menu.Item
          leftSection={<IconKey size={16} aria-hidden />}
          disabled={Boolean(whyNoReset)}
          onClick={() => showDialog((close) => <ResetDialog user={user} onClose={close} />)}
        >
          {t('reset.action')}
        </Menu.Item>
        {whyNoReset && (
          <Text size="xs" c="dimmed" pl={38} pr="sm" pb={6}>
            {t(`reset.${whyNoReset}`)}
          </Text>
        )}
        {!isSelf && !user.is_temporary && (
          <Menu.Item color="red" leftSection={<IconTrash size={16} aria-hidden />} onClick={askToDelete}>
            {t('deleteUser.action')}
          </Menu.Item>
        )}
      </Menu.Dropdown>
    </Menu>
  )
}
