import { Button, Group, PasswordInput, TextInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Me, PasswordChange, Session } from '../../src/contracts/accounts.ts'
import { api } from '../kit/api.ts'
import { ApiForm } from '../kit/form.tsx'
import { Page } from '../kit/page.tsx'
import { Section } from '../kit/section.tsx'
import { beginSession, currentUser, useUser } from '../kit/session.ts'
import { Slot } from '../kit/slot.tsx'
import { toast } from '../kit/toast.ts'
import { ApiKeys } from './api-keys.tsx'
import { OwnData } from './own-data.tsx'
import { OwnDetails } from './school-details.tsx'
import { SignInSections } from './sign-in/sections.tsx'

function Profile({ user }: { user: Me }): ReactNode {
  const { t } = useTranslation(['accounts', 'shell'])
  const form = useForm({ initialValues: { display_name: user.display_name } })

  async function save(change: typeof form.values): Promise<void> {
    const me = await api.patch<Me>('/me', change)
    if (currentUser.get()?.id === me.id) currentUser.set(me)
    form.setValues({ display_name: me.display_name })
    toast(t('profile.saved'))
  }

  return (
    <Section title={t('profile.title')} description={t('profile.description')}>
      <ApiForm form={form} onSubmit={save}>
        <TextInput label={t('displayName')} autoComplete="name" maw={400} {...form.getInputProps('display_name')} />
        <Group>
          <Button type="submit" loading={form.submitting}>
            {t('shell:save')}
          </Button>
        </Group>
      </ApiForm>
    </Section>
  )
}

function Password({ user }: { user: Me }): ReactNode {
  const { t } = useTranslation('accounts')
  const form = useForm<PasswordChange>({ initialValues: { current_password: '', new_password: '' } })

  async function save(change: PasswordChange): Promise<void> {
    beginSession(await api.put<Session>('/me/password', change))
    form.reset()
    toast(t('passwordChange.saved'))
  }

  return (
    <Section title={t('password')} description={t('passwordChange.description')}>
      <ApiForm form={form} onSubmit={save}>
        {/* Tells a password manager whose password this is. */}
        <input hidden readOnly autoComplete="username" value={user.username} />
        {user.has_password && (
          <PasswordInput
            label={t('passwordChange.current')}
            autoComplete="current-password"
            maw={400}
            {...form.getInputProps('current_password')}
          />
        )}
        <PasswordInput
          label={t('passwordChange.new')}
          description={t('passwordHint')}
          autoComplete="new-password"
          maw={400}
          {...form.getInputProps('new_password')}
        />
        <Group>
          <Button type="submit" loading={form.submitting}>
            {t(user.has_password ? 'passwordChange.action' : 'passwordChange.first')}
          </Button>
        </Group>
      </ApiForm>
    </Section>
  )
}

export function SettingsPage(): ReactNode {
  const { t } = useTranslation(['accounts', 'shell'])
  const user = useUser()
  return (
    <Page title={t('shell:settings')} description={`@${user.username} · ${t(`roles.${user.role}`)}`}>
      <Profile user={user} />
      <OwnDetails />
      <Slot name="settings" />
      <Password user={user} />
      <SignInSections />
      <ApiKeys />
      <OwnData />
    </Page>
  )
}
