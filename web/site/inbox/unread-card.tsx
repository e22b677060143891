import { IconBell } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Notification } from '../../../src/contracts/notifications.ts'
import { HomeSection } from '../../kit/home-section.tsx'
import { TextLink } from '../../kit/links.tsx'
import { usePagedList } from '../../kit/paged-list.tsx'
import { INBOX_KEY } from '../bell.tsx'
import { WithModuleTexts } from '../module-texts.tsx'
import { NotificationRows } from './notification-rows.tsx'

const SHOWN = 3

export function UnreadCard(): ReactNode {
  const { t } = useTranslation(['site', 'shell'])
  const { items } = usePagedList<Notification>(INBOX_KEY, '/notifications', {
    query: { status: 'unread', limit: SHOWN },
  })
  if (items.length === 0) return null
  return (
    <HomeSection title={t('shell:notifications')} icon={IconBell}>
      <WithModuleTexts>{() => <NotificationRows items={items} />}</WithModuleTexts>
      <TextLink to="/notifications" size="sm" fw={600} mt="sm" mr="auto">
        {t('inbox.seeAll')}
      </TextLink>
    </HomeSection>
  )
}
