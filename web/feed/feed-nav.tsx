import { Group } from '@mantine/core'
import { IconHome, IconUser, IconUsers } from '@tabler/icons-react'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { useSession } from '../kit/session.ts'
import classes from './feed.module.css'

const EXACT = { exact: true, includeSearch: false }

/** The feed's own places. A guest has none. */
export function FeedNav(): ReactNode {
  const { t } = useTranslation('feed')
  const { user } = useSession()
  if (!user) return null
  return (
    <Group component="nav" aria-label={t('name')} gap={4}>
      <Link to="/feed" activeOptions={EXACT} className={classes.place}>
        <IconHome size={16} aria-hidden />
        {t('timeline.title')}
      </Link>
      <Link to="/feed/people" activeOptions={EXACT} className={classes.place}>
        <IconUsers size={16} aria-hidden />
        {t('people.title')}
      </Link>
      <Link to="/feed/people/$username" params={{ username: user.username }} className={classes.place}>
        <IconUser size={16} aria-hidden />
        {t('profile.title')}
      </Link>
    </Group>
  )
}
