import { Button } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { ManagedUser } from '../../src/contracts/accounts.ts'
import { api, apiPath } from '../kit/api.ts'
import { askForReason } from '../kit/reason-dialog.tsx'
import { useUser } from '../kit/session.ts'
import { toast } from '../kit/toast.ts'

export function DeleteUserButton({ user, onDeleted }: { user: ManagedUser; onDeleted(): Promise<void> }): ReactNode {
  const { t } = useTranslation('accounts')
  const isSelf = useUser().id === user.id
  const name = user.username

  function ask(): void {
    askForReason({
      title: t('deleteUser.title', { name }),
      message: t('deleteUser.message'),
      action: t('ownData.confirm'),
      async act(grounds) {
        await api.post(apiPath`/admin/users/${user.id}/deletion`, grounds)
        await onDeleted()
        toast(t('deleteUser.done', { name }))
      },
    })
  }

  return (
    <Button
      variant="default"
      size="xs"
      aria-label={t('deleteUser.label', { name })}
      disabled={isSelf || user.is_temporary}
      onClick={ask}
    >
      {t('deleteUser.action')}
    </Button>
  )
}
