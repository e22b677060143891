import { Button, Modal } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { GeneratedPassword, ManagedUser } from '../../src/contracts/accounts.ts'
import { api, apiPath } from '../kit/api.ts'
import { askToConfirm } from '../kit/confirm.ts'
import { Secret } from '../kit/secret.tsx'
import { toastError } from '../kit/toast.ts'

export function ResetPasswordButton({ user }: { user: ManagedUser }): ReactNode {
  const { t } = useTranslation('accounts')
  const name = user.username
  const { data, isPending, mutate, reset } = useMutation({
    mutationFn: () => api.post<GeneratedPassword>(apiPath`/admin/users/${user.id}/password`),
    onError: toastError,
    gcTime: 0,
  })

  async function ask(): Promise<void> {
    const question = { title: t('reset.title', { name }), message: t('reset.message'), action: t('reset.action') }
    if (await askToConfirm(question)) mutate()
  }

  return (
    <>
      <Button
        variant="default"
        size="xs"
        disabled={user.role === 'admin' || user.is_temporary}
        loading={isPending}
        onClick={ask}
      >
        {t('reset.action')}
      </Button>
      {data && (
        <Modal opened onClose={reset} title={t('reset.done', { name })} closeOnClickOutside={false}>
          <Secret label={t('passwordChange.new')} value={data.password} note={t('reset.note')} onDone={reset} />
        </Modal>
      )}
    </>
  )
}
