import { IconFlag } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { ButtonLink } from '../../kit/links.tsx'
import { Page } from '../../kit/page.tsx'
import { BlockedHosts } from './blocked-hosts.tsx'
import { Checks } from './checks.tsx'
import { InspectedLinks } from './inspected-links.tsx'

export function SafetyPage(): ReactNode {
  const { t } = useTranslation(['links', 'shell'])
  const reports = (
    <ButtonLink to="/admin/reports" variant="default" leftSection={<IconFlag size={18} aria-hidden />}>
      {t('shell:reports')}
    </ButtonLink>
  )
  return (
    <Page title={t('safety.title')} description={t('safety.description')} actions={reports}>
      <InspectedLinks />
      <BlockedHosts />
      <Checks />
    </Page>
  )
}
