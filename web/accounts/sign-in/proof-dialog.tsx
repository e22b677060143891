import { PasswordInput, Text, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { FormModal } from '../../kit/form-modal.tsx'
import { useUser } from '../../kit/session.ts'

interface ProofValues {
  current_password: string
  address?: string
}

export interface ProofDialogProps {
  title: string
  message: string
  action: string
  /** Also asks for a mail address, beginning with this one. */
  address?: string
  save(values: ProofValues): Promise<unknown>
  onClose(): void
}

/** For a change to the ways into an account, which needs its password if it has one. */
export function ProofDialog({ title, message, action, address, save, onClose }: ProofDialogProps): ReactNode {
  const { t } = useTranslation('accounts')
  const user = useUser()
  const form = useForm<ProofValues>({ initialValues: { current_password: '', address } })
  return (
    <FormModal title={title} submitLabel={action} form={form} save={save} onClose={onClose}>
      <Text size="sm">{message}</Text>
      {address !== undefined && (
        <TextInput
          label={t('email.address')}
          type="email"
          autoComplete="email"
          data-autofocus
          {...form.getInputProps('address')}
        />
      )}
      {user.has_password && (
        <PasswordInput
          label={t('passwordChange.current')}
          autoComplete="current-password"
          data-autofocus
          {...form.getInputProps('current_password')}
        />
      )}
    </FormModal>
  )
}
