import { ActionIcon } from '@mantine/core'
import { IconBell } from '@tabler/icons-react'
import { useQuery, useQueryClient } from '@tanstack/react-query'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Unread } from '../../src/contracts/notifications.ts'
import { api } from '../kit/api.ts'
import { useLive } from '../kit/live.ts'
import classes from './bell.module.css'

/** Begins the key of every query that a new notification may change. */
export const INBOX_KEY = ['inbox']

export function useUnread(userId: string): number {
  const query = useQuery({ queryKey: [...INBOX_KEY, userId], queryFn: () => api.get<Unread>('/notifications/unread') })
  return query.data?.count ?? 0
}

export function Bell({ userId }: { userId: string }): ReactNode {
  const { t } = useTranslation()
  const queries = useQueryClient()
  const count = useUnread(userId)
  const reload = (): void => void queries.invalidateQueries({ queryKey: INBOX_KEY })
  useLive(`notifications:${userId}`, { onEvent: reload, onReady: reload })
  const unread = count > 99 ? '99+' : count
  return (
    <ActionIcon
      component={Link}
      to="/notifications"
      variant="subtle"
      color="gray"
      size="lg"
      className={classes.bell}
      aria-label={count > 0 ? t('unreadNotifications', { unread }) : t('notifications')}
    >
      <IconBell size={20} stroke={1.6} aria-hidden />
      {count > 0 && <span className={classes.count} data-count={unread} aria-hidden />}
    </ActionIcon>
  )
}
