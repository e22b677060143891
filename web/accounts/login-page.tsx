import { Button, PasswordInput, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useSearch } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { LoginRequest, Session } from '../../src/contracts/accounts.ts'
import { api } from '../kit/api.ts'
import { ApiForm, required } from '../kit/form.tsx'
import { TextLink } from '../kit/links.tsx'
import { beginSession, useSession } from '../kit/session.ts'
import { useSite } from '../kit/site.ts'
import { Entrance, ReturnTo, USERNAME_INPUT } from './entrance.tsx'
import { ProviderButton } from './sign-in/provider-button.tsx'

async function logIn(request: LoginRequest): Promise<void> {
  beginSession(await api.post<Session>('/auth/login', request))
}

export function LoginPage(): ReactNode {
  const { t } = useTranslation(['accounts', 'shell'])
  const { next } = useSearch({ from: '/login' })
  const { user } = useSession()
  const site = useSite()
  const form = useForm<LoginRequest>({
    initialValues: { username: '', password: '' },
    validate: { username: required, password: (password) => (password ? null : t('shell:fields.required')) },
  })
  if (user) return <ReturnTo next={next} />

  const footer = site.registration === 'open' && (
    <>
      {t('login.newHere')}{' '}
      <TextLink to="/register" search={{ next }} inherit underline="always">
        {t('shell:register')}
      </TextLink>
    </>
  )
  return (
    <Entrance title={t('shell:logIn')} description={next && t('login.toContinue')} footer={footer}>
      <ProviderButton next={next} />
      <ApiForm form={form} onSubmit={logIn}>
        <TextInput label={t('username')} autoFocus {...USERNAME_INPUT} {...form.getInputProps('username')} />
        <PasswordInput label={t('password')} autoComplete="current-password" {...form.getInputProps('password')} />
        <Button type="submit" loading={form.submitting} mt="xs">
          {t('shell:logIn')}
        </Button>
      </ApiForm>
      <TextLink to="/forgot-password" size="sm" ta="center">
        {t('forgot.link')}
      </TextLink>
    </Entrance>
  )
}
