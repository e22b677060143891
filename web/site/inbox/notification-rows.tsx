import { ActionIcon, Box, Text, ThemeIcon } from '@mantine/core'
import { IconCircle, IconCircleFilled } from '@tabler/icons-react'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Notification } from '../../../src/contracts/notifications.ts'
import { api, apiPath } from '../../kit/api.ts'
import rows from '../../kit/rows.module.css'
import { formatTime, Time } from '../../kit/time.tsx'
import { wordingOf } from '../module-texts.tsx'
import { PathLink } from '../path-link.tsx'
import classes from '../site.module.css'
import { CATEGORY_ICONS } from './categories.ts'
import { useInboxChange } from './use-inbox-change.ts'

function NotificationRow({ id, kind, category, sender, values, path, is_read, created_at }: Notification): ReactNode {
  const { t, i18n } = useTranslation('site')
  const { mutate: setRead } = useInboxChange((isRead: boolean) =>
    api.patch(apiPath`/notifications/${id}`, { is_read: isRead }),
  )
  const toggle = t(is_read ? 'inbox.markUnread' : 'inbox.markRead')
  const Mark = is_read ? IconCircle : IconCircleFilled
  const Picture = CATEGORY_ICONS[category]
  const words = wordingOf('notices', kind, {
    ...values,
    ...(sender && { name: sender.display_name }),
    // The last word of a kind such as `feed.subject_post` chooses the wording.
    ...(typeof values.reported === 'string' && { context: values.reported.split(/[._]/).at(-1) }),
    ...(typeof values.time === 'string' && { time: formatTime(values.time, i18n.language) }),
  })
  return (
    <li className={rows.row} style={{ columnGap: 12 }}>
      <ThemeIcon variant="light" color={is_read ? 'gray' : undefined} size={32} radius="xl">
        <Picture size={17} stroke={1.7} aria-hidden />
      </ThemeIcon>
      <Box flex={1} className={classes.text}>
        <PathLink
          path={path}
          c="inherit"
          size="sm"
          display="block"
          fw={is_read ? 400 : 600}
          onClick={() => is_read || setRead(true)}
        >
          {words}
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

/** Goes inside `WithModuleTexts`. */
export function NotificationRows({ items }: { items: Notification[] }): ReactNode {
  return (
    <ul className={`${rows.rows} ${rows.flush}`}>
      {items.map((item) => (
        <NotificationRow key={item.id} {...item} />
      ))}
    </ul>
  )
}
