import { IconArrowsExchange, IconChartBar, IconFlag, IconGauge, IconLink, IconWorld } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { PlaceNav } from '../kit/place-nav.tsx'
import { useSession } from '../kit/session.ts'

/** The tabs at the top of every page of this module. A guest has none. */
export function LinksNav(): ReactNode {
  const { t } = useTranslation('links')
  const { user, can } = useSession()
  if (!user) return null
  const places = [
    { to: '/links', label: t('nav.links'), icon: IconLink, exact: true },
    { to: '/links/stats', label: t('places.stats'), icon: IconChartBar },
    { to: '/links/domains', label: t('places.domains'), icon: IconWorld },
    { to: '/links/transfer', label: t('places.transfer'), icon: IconArrowsExchange },
  ]
  const forAdmins = [
    { to: '/links/safety', label: t('safety.title'), icon: IconFlag },
    { to: '/links/plans', label: t('places.plans'), icon: IconGauge },
  ]
  return <PlaceNav label={t('name')} places={can('admin') ? [...places, ...forAdmins] : places} />
}
