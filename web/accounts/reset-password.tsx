import { Modal, Radio, Stack } from '@mantine/core'
import { useForm } from '@mantine/form'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { GeneratedPassword, ManagedUser } from '../../src/contracts/accounts.ts'
import type { ResetLink } from '../../src/contracts/sign-in.ts'
import { api, apiPath } from '../kit/api.ts'
import { ApiForm } from '../kit/form.tsx'
import { FormActions } from '../kit/form-actions.tsx'
import { Secret } from '../kit/secret.tsx'
import { formatTime } from '../kit/time.tsx'

export function ResetDialog({ user, onClose }: { user: ManagedUser; onClose(): void }): ReactNode {
  const { t, i18n } = useTranslation('accounts')
  const form = useForm({ initialValues: { way: user.is_suspended ? 'password' : 'link' } })
  const [secret, setSecret] = useState<{ label: string; value: string; note: string }>()

  async function reset({ way }: typeof form.values): Promise<void> {
    if (way === 'link') {
      const { url, expires_at } = await api.post<ResetLink>(apiPath`/admin/users/${user.id}/reset-link`)
      const note = t('reset.linkNote', { time: formatTime(expires_at, i18n.language) })
      return setSecret({ label: t('reset.link'), value: url, note })
    }
    const { password } = await api.post<GeneratedPassword>(apiPath`/admin/users/${user.id}/password`)
    setSecret({ label: t('passwordChange.new'), value: password, note: t('reset.note') })
  }

  return (
    <Modal opened onClose={onClose} title={t('reset.title', { name: user.username })} closeOnClickOutside={false}>
      {secret ? (
        <Secret {...secret} onDone={onClose} />
      ) : (
        <ApiForm form={form} onSubmit={reset}>
          <Radio.Group label={t('reset.way')} description={t('reset.message')} {...form.getInputProps('way')}>
            <Stack gap="sm" mt="sm">
              <Radio
                value="link"
                label={t('reset.byLink')}
                description={t(user.is_suspended ? 'reset.notWhileSuspended' : 'reset.byLinkHint')}
                disabled={user.is_suspended}
              />
              <Radio value="password" label={t('reset.byPassword')} description={t('reset.byPasswordHint')} />
            </Stack>
          </Radio.Group>
          <FormActions submitLabel={t('reset.action')} isSubmitting={form.submitting} onCancel={onClose} />
        </ApiForm>
      )}
    </Modal>
  )
}
