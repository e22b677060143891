import { Stack } from '@mantine/core'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { SiteAnnouncement } from '../../../src/contracts/announcements.ts'
import type { Page } from '../../../src/contracts/common.ts'
import { TextLink } from '../../kit/links.tsx'
import { AnnouncementCard } from './announcement-card.tsx'

export function LatestList({ page }: { page: Page<SiteAnnouncement> }): ReactNode {
  const { t } = useTranslation(['site', 'shell'])
  return (
    <Stack component="section" aria-label={t('shell:announcements')} gap="sm" w="100%">
      {page.items.map((announcement) => (
        <AnnouncementCard key={announcement.id} announcement={announcement} />
      ))}
      {page.next_cursor && (
        <TextLink to="/announcements" size="sm" ml="auto">
          {t('announcements.all')}
        </TextLink>
      )}
    </Stack>
  )
}
