import { Button, Card, Group, NativeSelect, Switch } from '@mantine/core'
import { IconBell, IconBellOff } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Notification, NotificationCategory } from '../../../src/contracts/notifications.ts'
import { useAddressChoice } from '../../kit/address-state.ts'
import { api } from '../../kit/api.ts'
import { Page } from '../../kit/page.tsx'
import { ListState, usePagedList } from '../../kit/paged-list.tsx'
import { useUser } from '../../kit/session.ts'
import { EmptyState } from '../../kit/states.tsx'
import { INBOX_KEY, useUnread } from '../bell.tsx'
import { WithModuleTexts } from '../module-texts.tsx'
import { CATEGORY_ICONS, useCategories } from './categories.ts'
import { MuteDialog } from './mute-dialog.tsx'
import { NotificationRows } from './notification-rows.tsx'
import { useInboxChange } from './use-inbox-change.ts'

const FILTERS = ['all', ...(Object.keys(CATEGORY_ICONS) as NotificationCategory[])] as const

export function NotificationsPage(): ReactNode {
  const { t } = useTranslation(['site', 'shell'])
  const [filter, setFilter] = useAddressChoice('category', FILTERS)
  const [status, setStatus] = useAddressChoice('status', ['all', 'unread'])
  const [isChoosing, setChoosing] = useState(false)
  const category = filter === 'all' ? undefined : filter
  const list = usePagedList<Notification>(INBOX_KEY, '/notifications', { query: { category, status } })
  const settings = useCategories().data?.items ?? []
  const mutable = settings.filter(({ can_mute }) => can_mute)
  const unread = useUnread(useUser().id)
  const hasUnread = category ? list.query.hasNextPage || list.items.some(({ is_read }) => !is_read) : unread > 0
  const readUpTo = useInboxChange((id: string) => api.post('/notifications/read', { up_to: id, category }))
  const [newest] = list.items

  const actions = (
    <>
      {mutable.length > 0 && (
        <Button variant="default" leftSection={<IconBellOff size={16} aria-hidden />} onClick={() => setChoosing(true)}>
          {t('inbox.choose')}
        </Button>
      )}
      {newest && (
        <Button variant="default" disabled={!hasUnread} onClick={() => readUpTo.mutate(newest.id)}>
          {t('inbox.markAllRead')}
        </Button>
      )}
    </>
  )
  const options = settings.map(({ category: value, is_muted }) => {
    const name = t(`inbox.categories.${value}`)
    return { value, label: is_muted ? t('inbox.mutedCategory', { name }) : name }
  })
  const nothing = t(status === 'unread' ? 'inbox.noneUnread' : category ? 'inbox.noneHere' : 'inbox.none')
  const empty = <EmptyState icon={IconBell} title={nothing} description={t('inbox.noneHint')} />
  return (
    <Page title={t('shell:notifications')} actions={actions}>
      <Card>
        <Group justify="space-between" gap="sm" mb="lg">
          <NativeSelect
            flex="1 1 100px"
            maw={200}
            aria-label={t('inbox.filter')}
            value={filter}
            onChange={(event) => setFilter(event.currentTarget.value)}
            data={[{ value: 'all', label: t('inbox.all') }, ...options]}
          />
          <Switch
            label={t('inbox.unreadOnly')}
            checked={status === 'unread'}
            onChange={(event) => setStatus(event.currentTarget.checked ? 'unread' : 'all')}
          />
        </Group>
        <WithModuleTexts>
          {() => (
            <ListState list={list} empty={empty}>
              {(items) => <NotificationRows items={items} />}
            </ListState>
          )}
        </WithModuleTexts>
      </Card>
      {isChoosing && <MuteDialog settings={mutable} onClose={() => setChoosing(false)} />}
    </Page>
  )
}
