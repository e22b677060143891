import { Button } from '@mantine/core'
import { useMutation } from '@tanstack/react-query'
import { useLocation } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { LinkOwner } from '../../../src/contracts/sign-in.ts'
import { api } from '../../kit/api.ts'
import { errorText } from '../../kit/error-text.ts'
import { ButtonLink } from '../../kit/links.tsx'
import { Entrance } from '../entrance.tsx'

/** It waits for a press, because mail filters open links. */
export function VerifyPage(): ReactNode {
  const { t } = useTranslation('accounts')
  const token = useLocation().hash
  const { data, error, isPending, mutate } = useMutation({
    mutationFn: () => api.post<LinkOwner>('/auth/verify-email', { token }),
  })
  const toSettings = (
    <ButtonLink to="/settings" variant="default">
      {t('toSettings')}
    </ButtonLink>
  )
  if (data || !token) {
    const description = data ? t('verify.done', { name: data.username }) : t('errors.account_link_invalid')
    return (
      <Entrance title={t(data ? 'verify.doneTitle' : 'badLink')} description={description}>
        {toSettings}
      </Entrance>
    )
  }
  return (
    <Entrance
      title={t(error ? 'verify.failedTitle' : 'verify.title')}
      description={error ? errorText(error) : t('verify.description')}
    >
      <Button loading={isPending} onClick={() => mutate()}>
        {t('verify.action')}
      </Button>
      {error && toSettings}
    </Entrance>
  )
}
