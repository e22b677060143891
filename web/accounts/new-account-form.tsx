import { Button, PasswordInput, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { ApiForm, required } from '../kit/form.tsx'
import { USERNAME_INPUT } from './entrance.tsx'

export interface NewAccount {
  username: string
  display_name: string
  password?: string
}

interface NewAccountFormProps {
  /** It asks for a password only if these have one. */
  initialValues: NewAccount
  action: string
  register(account: NewAccount): Promise<void>
}

export function NewAccountForm({ initialValues, action, register }: NewAccountFormProps): ReactNode {
  const { t } = useTranslation('accounts')
  const form = useForm({ initialValues, validate: { username: required } })
  const submit = (values: NewAccount): Promise<void> =>
    register({ ...values, username: values.username.trim(), display_name: values.display_name.trim() })
  return (
    <ApiForm form={form} onSubmit={submit} fieldOf={{ username_taken: 'username' }}>
      <TextInput
        label={t('username')}
        description={t('usernameHint')}
        autoFocus
        {...USERNAME_INPUT}
        {...form.getInputProps('username')}
      />
      {'password' in initialValues && (
        <PasswordInput
          label={t('password')}
          description={t('passwordHint')}
          autoComplete="new-password"
          {...form.getInputProps('password')}
        />
      )}
      <TextInput
        label={t('displayName')}
        description={t('displayNameHint')}
        autoComplete="name"
        {...form.getInputProps('display_name')}
      />
      <Button type="submit" loading={form.submitting} mt="xs">
        {action}
      </Button>
    </ApiForm>
  )
}
