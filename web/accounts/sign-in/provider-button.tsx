import { Button, Divider } from '@mantine/core'
import { IconLogin2 } from '@tabler/icons-react'
import { useMutation } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { OidcStart } from '../../../src/contracts/sign-in.ts'
import { api } from '../../kit/api.ts'
import { useSite } from '../../kit/site.ts'
import { toastError } from '../../kit/toast.ts'
import { leaveForProvider } from './trip.ts'

interface ProviderButtonProps {
  next?: string | undefined
  invitation?: string | undefined
  /** No form follows it. */
  isAlone?: boolean
}

/** Nothing, on a site without a provider. */
export function ProviderButton({ next, invitation, isAlone }: ProviderButtonProps): ReactNode {
  const { t } = useTranslation('accounts')
  const { oidc } = useSite()
  const start = useMutation({
    mutationFn: () => api.post<OidcStart>('/auth/oidc/start'),
    onSuccess: (started) => leaveForProvider(started, { purpose: 'login', next, invitation: invitation || undefined }),
    onError: toastError,
  })
  if (!oidc) return null
  return (
    <>
      <Button
        variant="default"
        leftSection={<IconLogin2 size={18} aria-hidden />}
        loading={start.isPending}
        onClick={() => start.mutate()}
        h="auto"
        mih={36}
        styles={{ label: { whiteSpace: 'normal', lineHeight: 1.3, paddingBlock: 6 } }}
      >
        {t('provider.continue', { name: oidc.name })}
      </Button>
      {!isAlone && <Divider label={t('provider.or')} />}
    </>
  )
}
