import { type ReactNode, useEffect, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Session } from '../../../src/contracts/accounts.ts'
import type { OidcNewcomer, OidcOutcome } from '../../../src/contracts/sign-in.ts'
import { ApiError, api } from '../../kit/api.ts'
import { errorText } from '../../kit/error-text.ts'
import { fieldErrors } from '../../kit/form.tsx'
import { useLanguage } from '../../kit/i18n.ts'
import { ButtonLink, TextLink } from '../../kit/links.tsx'
import { beginSession, useSession } from '../../kit/session.ts'
import { useSite } from '../../kit/site.ts'
import { LoadingState } from '../../kit/states.tsx'
import { Entrance, ReturnTo } from '../entrance.tsx'
import { type NewAccount, NewAccountForm } from '../new-account-form.tsx'
import { ProviderButton } from './provider-button.tsx'
import { type Trip, takeTrip } from './trip.ts'

interface Outcome {
  trip?: Trip | undefined
  newcomer?: OidcNewcomer | undefined
  error?: unknown
}

/** The provider's code works once, and the page is mounted anew when it has logged someone in. */
let finishing: Promise<Outcome> | undefined

async function finish(): Promise<Outcome> {
  const trip = takeTrip()
  if (!trip) return { error: new ApiError(403, 'oidc_expired', 'No login was begun in this browser') }
  // As it arrived: the router rewrites values that look like JSON.
  const query = new URL(performance.getEntriesByType('navigation')[0]?.name ?? location.href).search
  try {
    const path = trip.purpose === 'link' ? '/me/oidc/finish' : '/auth/oidc/finish'
    const { session, newcomer } = await api.post<OidcOutcome>(path, { flow: trip.flow, query })
    if (session) beginSession(session)
    return { trip, newcomer }
  } catch (error) {
    return { trip, error }
  }
}

function Newcomer({ newcomer, invitation }: { newcomer: OidcNewcomer; invitation: string | undefined }): ReactNode {
  const { t } = useTranslation(['accounts', 'shell'])
  const language = useLanguage()
  const { name, registration } = useSite().oidc ?? { name: '', registration: 'closed' }
  const { ticket, ...suggested } = newcomer

  async function register(account: NewAccount): Promise<void> {
    beginSession(await api.post<Session>('/auth/oidc/register', { ...account, ticket, invitation, language }))
  }

  const footer = (
    <>
      {t('register.haveAccount')}{' '}
      <TextLink to="/login" search={{ next: '/settings' }} inherit underline="always">
        {t('provider.linkInstead', { name })}
      </TextLink>
    </>
  )
  if (registration === 'closed' || (registration === 'invite' && !invitation)) {
    const description = `${t('provider.unknown', { name })} ${t(`register.${registration}.description`)}`
    return <Entrance title={t(`register.${registration}.title`)} description={description} footer={footer} />
  }
  return (
    <Entrance title={t('provider.chooseName')} description={t('provider.welcome', { name })} footer={footer}>
      <NewAccountForm initialValues={suggested} action={t('shell:register')} register={register} />
    </Entrance>
  )
}

/** Where the provider sends the browser back to. */
export function ReturnPage(): ReactNode {
  const { t } = useTranslation(['accounts', 'shell'])
  const { user } = useSession()
  const [outcome, setOutcome] = useState<Outcome>()
  useEffect(() => {
    finishing ??= finish()
    void finishing.then(setOutcome)
  }, [])
  if (!outcome) return <LoadingState />

  const { trip, newcomer, error } = outcome
  if (error && trip?.purpose === 'link') {
    return (
      <Entrance title={t('provider.notLinkedTitle')} description={errorText(error)}>
        <ButtonLink to="/settings">{t('toSettings')}</ButtonLink>
      </Entrance>
    )
  }
  if (user) return <ReturnTo next={trip?.next} />
  if (newcomer) return <Newcomer newcomer={newcomer} invitation={trip?.invitation} />
  return (
    <Entrance title={t('provider.failedTitle')} description={fieldErrors(error).username ?? errorText(error)}>
      <ProviderButton next={trip?.next} invitation={trip?.invitation} isAlone />
      <ButtonLink to="/login" search={{ next: trip?.next }} variant="subtle">
        {t('forgot.back')}
      </ButtonLink>
    </Entrance>
  )
}
