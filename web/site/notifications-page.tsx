import { ActionIcon, Box, Button, Card, Text } from '@mantine/core'
import { IconBell, IconCircle, IconCircleFilled } from '@tabler/icons-react'
import { useMutation, useQueryClient } from '@tanstack/react-query'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Notification } from '../../src/contracts/notifications.ts'
import { api, apiPath } from '../kit/api.ts'
import { Page } from '../kit/page.tsx'
import { ListState, usePagedList } from '../kit/paged-list.tsx'
import rows from '../kit/rows.module.css'
import { useUser } from '../kit/session.ts'
import { EmptyState } from '../kit/states.tsx'
import { Time } from '../kit/time.tsx'
import { toastError } from '../kit/toast.ts'
import { INBOX_KEY, useUnread } from './bell.tsx'
import { WithModuleTexts, wordingOf } from './module-texts.tsx'
import { PathLink } from './path-link.tsx'
import classes from './site.module.css'

function useMarking<Input>(mark: (input: Input) => Promise<void>): (input: Input) => void {
  const queries = useQueryClient()
  return useMutation({
    mutationFn: mark,
    onError: toastError,
    onSettled: () => queries.invalidateQueries({ queryKey: INBOX_KEY }),
  }).mutate
}

function NotificationRow({ id, kind, values, path, is_read, created_at }: Notification): ReactNode {
  const { t } = useTranslation('site')
  const setRead = useMarking((isRead: boolean) => api.patch(apiPath`/notifications/${id}`, { is_read: isRead }))
  const toggle = t(is_read ? 'inbox.markUnread' : 'inbox.markRead')
  const Mark = is_read ? IconCircle : IconCircleFilled
  return (
    <li className={rows.row}>
      <Box flex={1} className={classes.text}>
        <PathLink path={path} c="inherit" size="sm" fw={is_read ? 400 : 600} onClick={() => is_read || setRead(true)}>
          {wordingOf('notices', kind, values)}
        </PathLink>
        <Text size="xs" c="dimmed">
          <Time value={created_at} format="relative" />
        </Text>
      </Box>
      <ActionIcon
        variant="subtle"
        color={is_read ? 'gray' : undefined}
        aria-label={toggle}
        title={toggle}
        onClick={() => setRead(!is_read)}
      >
        <Mark size={12} aria-hidden />
      </ActionIcon>
    </li>
  )
}

export function NotificationsPage(): ReactNode {
  const { t } = useTranslation(['site', 'shell'])
  const list = usePagedList<Notification>(INBOX_KEY, '/notifications')
  const unread = useUnread(useUser().id)
  const readUpTo = useMarking((id: string) => api.post('/notifications/read', { up_to: id }))
  const [newest] = list.items
  const readAll = newest && (
    <Button variant="default" disabled={unread === 0} onClick={() => readUpTo(newest.id)}>
      {t('inbox.markAllRead')}
    </Button>
  )
  const empty = <EmptyState icon={IconBell} title={t('inbox.none')} description={t('inbox.noneHint')} />
  return (
    <Page title={t('shell:notifications')} actions={readAll}>
      <Card>
        <WithModuleTexts>
          {() => (
            <ListState list={list} empty={empty}>
              {(items) => (
                <ul className={`${rows.rows} ${rows.flush}`}>
                  {items.map((item) => (
                    <NotificationRow key={item.id} {...item} />
                  ))}
                </ul>
              )}
            </ListState>
          )}
        </WithModuleTexts>
      </Card>
    </Page>
  )
}
