import { Button, PasswordInput } from '@mantine/core'
import { useForm } from '@mantine/form'
import { useQuery } from '@tanstack/react-query'
import { useLocation } from '@tanstack/react-router'
import { type ReactNode, useSyncExternalStore } from 'react'
import { useTranslation } from 'react-i18next'
import type { Session } from '../../../src/contracts/accounts.ts'
import type { LinkOwner } from '../../../src/contracts/sign-in.ts'
import { api } from '../../kit/api.ts'
import { errorText } from '../../kit/error-text.ts'
import { ApiForm } from '../../kit/form.tsx'
import { ButtonLink } from '../../kit/links.tsx'
import { beginSession } from '../../kit/session.ts'
import { isWithdrawn, QueryState } from '../../kit/states.tsx'
import { createStore } from '../../kit/store.ts'
import { toast } from '../../kit/toast.ts'
import { Entrance, ReturnTo } from '../entrance.tsx'

/** Outside the page, which is mounted anew when the reset has logged its person in. */
const usedToken = createStore<string | undefined>(undefined)

function NewPassword({ token, username }: { token: string; username: string }): ReactNode {
  const { t } = useTranslation('accounts')
  const form = useForm({ initialValues: { new_password: '' } })

  async function reset(values: typeof form.values): Promise<void> {
    const session = await api.post<Session>('/auth/reset-password', { ...values, token })
    usedToken.set(token)
    beginSession(session)
    toast(t('passwordChange.saved'))
  }

  return (
    <Entrance title={t('newPassword.title')} description={t('newPassword.description', { name: username })}>
      <ApiForm form={form} onSubmit={reset}>
        {/* Tells a password manager whose password this is. */}
        <input hidden readOnly autoComplete="username" value={username} />
        <PasswordInput
          label={t('passwordChange.new')}
          description={t('passwordHint')}
          autoComplete="new-password"
          autoFocus
          {...form.getInputProps('new_password')}
        />
        <Button type="submit" loading={form.submitting} mt="xs">
          {t('newPassword.action')}
        </Button>
      </ApiForm>
    </Entrance>
  )
}

export function ResetPage(): ReactNode {
  const { t } = useTranslation('accounts')
  const token = useLocation().hash
  const isUsed = useSyncExternalStore(usedToken.subscribe, usedToken.get) === token
  const owner = useQuery({
    queryKey: ['reset-link', token],
    queryFn: () => api.post<LinkOwner>('/auth/reset-password/check', { token }),
    enabled: token !== '' && !isUsed,
    refetchOnWindowFocus: false,
  })
  if (isUsed) return <ReturnTo />
  if (!token || isWithdrawn(owner.error)) {
    return (
      <Entrance title={t('badLink')} description={token ? errorText(owner.error) : t('errors.account_link_invalid')}>
        <ButtonLink to="/forgot-password">{t('newPassword.askAgain')}</ButtonLink>
      </Entrance>
    )
  }
  return <QueryState query={owner}>{({ username }) => <NewPassword token={token} username={username} />}</QueryState>
}
