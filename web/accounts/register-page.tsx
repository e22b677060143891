import { Button } from '@mantine/core'
import { useLocation, useSearch } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Session } from '../../src/contracts/accounts.ts'
import { api } from '../kit/api.ts'
import { ButtonLink, TextLink } from '../kit/links.tsx'
import { LoginButton } from '../kit/login-button.tsx'
import { beginSession, currentUser, logOut, useSession } from '../kit/session.ts'
import { useSite } from '../kit/site.ts'
import { toastError } from '../kit/toast.ts'
import { Entrance, ReturnTo } from './entrance.tsx'
import { type NewAccount, NewAccountForm } from './new-account-form.tsx'
import { ProviderButton } from './sign-in/provider-button.tsx'

/** Tokens that this tab has used, to tell someone who has just joined from someone who opened another's link. */
const usedTokens = new Set<string>()

function RegistrationForm({ invitation, action }: { invitation: string; action: string }): ReactNode {
  async function register(account: NewAccount): Promise<void> {
    const session = await api.post<Session>('/auth/register', {
      ...account,
      display_name: account.display_name || undefined,
      invitation: invitation || undefined,
    })
    usedTokens.add(invitation)
    beginSession(session)
  }

  return (
    <NewAccountForm
      initialValues={{ username: '', display_name: '', password: '' }}
      action={action}
      register={register}
    />
  )
}

function AlreadyIn({ token, next }: { token: string; next?: string }): ReactNode {
  const { t } = useTranslation(['accounts', 'shell'])
  if (!token || usedTokens.has(token)) return <ReturnTo next={next} />
  return (
    <Entrance
      title={t('register.loggedIn', { name: currentUser.get()?.username })}
      description={t('register.logOutFirst')}
    >
      <Button onClick={() => logOut().catch(toastError)}>{t('shell:logOut')}</Button>
      <ButtonLink to="/" variant="default">
        {t('shell:goHome')}
      </ButtonLink>
    </Entrance>
  )
}

export function RegisterPage(): ReactNode {
  const { t } = useTranslation(['accounts', 'shell'])
  const { next } = useSearch({ from: '/register' })
  const token = useLocation().hash
  const { user } = useSession()
  const { registration, oidc } = useSite()
  if (user) return <AlreadyIn token={token} next={next} />

  const footer = (
    <>
      {t('register.haveAccount')}{' '}
      <TextLink to="/login" search={{ next }} inherit underline="always">
        {t('shell:logIn')}
      </TextLink>
    </>
  )
  const admits = (mode: string | undefined): boolean => mode === 'open' || (mode === 'invite' && token !== '')
  const byProvider = admits(oidc?.registration)
  if (registration !== 'open' && !admits(registration) && !byProvider) {
    return (
      <Entrance
        title={t(`register.${registration}.title`)}
        description={t(`register.${registration}.description`)}
        footer={footer}
      />
    )
  }
  return (
    <Entrance title={t('shell:register')} description={token && t('register.invited')} footer={footer}>
      {byProvider && <ProviderButton next={next} invitation={token} isAlone={!admits(registration)} />}
      {admits(registration) && <RegistrationForm invitation={token} action={t('shell:register')} />}
    </Entrance>
  )
}

export function SetupPage(): ReactNode {
  const { t } = useTranslation(['accounts', 'shell'])
  const token = useLocation().hash
  const { user } = useSession()
  const site = useSite()
  if (user) return site.needs_setup ? <AlreadyIn token={token} /> : <ReturnTo />

  if (!site.needs_setup) {
    return (
      <Entrance title={t('setup.doneTitle')} description={t('setup.doneDescription')}>
        <LoginButton />
      </Entrance>
    )
  }
  if (!token) return <Entrance title={t('setup.title')} description={t('shell:home.setupDescription')} />
  return (
    <Entrance title={t('setup.title')} description={t('setup.description')}>
      <RegistrationForm invitation={token} action={t('setup.action')} />
    </Entrance>
  )
}
