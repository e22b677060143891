import { Alert } from '@mantine/core'
import { IconAlertTriangle } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { isOwnMachine } from '../../kit/reachable.ts'

/** Warns before paper is spent on an address that no other device can open. */
export function LocalAddressNote({ address }: { address: string }): ReactNode {
  const { t } = useTranslation('contests')
  if (!isOwnMachine(address)) return null
  return (
    <Alert role="note" color="yellow" mt="sm" icon={<IconAlertTriangle aria-hidden />}>
      {t('accounts.slips.localAddress', { host: new URL(address).host })}
    </Alert>
  )
}
