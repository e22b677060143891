import { IconHome, IconUser, IconUsers } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { PlaceNav } from '../kit/place-nav.tsx'
import { useSession } from '../kit/session.ts'

/** The feed's own places. A guest has none. */
export function FeedNav(): ReactNode {
  const { t } = useTranslation('feed')
  const { user } = useSession()
  if (!user) return null
  const places = [
    { to: '/feed', label: t('timeline.title'), icon: IconHome, exact: true },
    { to: '/feed/people', label: t('people.title'), icon: IconUsers, exact: true },
    { to: `/people/${user.username}`, label: t('profile.title'), icon: IconUser },
  ]
  return <PlaceNav label={t('name')} places={places} />
}
