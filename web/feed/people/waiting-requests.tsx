import { IconUserPlus } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { ButtonLink } from '../../kit/links.tsx'
import { useRequestCount } from './queries.ts'

export function WaitingRequests(): ReactNode {
  const { t } = useTranslation('feed')
  const count = useRequestCount()
  if (count === 0) return null
  return (
    <ButtonLink to="/feed/profile/requests" variant="default" leftSection={<IconUserPlus size={16} aria-hidden />}>
      {t('people.waiting', { count })}
    </ButtonLink>
  )
}
