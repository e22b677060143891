import { Card } from '@mantine/core'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { FeedPage } from '../feed-page.tsx'
import classes from './people.module.css'

const PLACES = ['edit', 'requests', 'muted', 'blocked'] as const

/** The frame of the pages that only a profile's owner sees. */
export function OwnPage({ place, children }: { place: (typeof PLACES)[number]; children: ReactNode }): ReactNode {
  const { t } = useTranslation('feed')
  return (
    <FeedPage title={t(`own.${place}.title`)}>
      <Card padding={0}>
        <nav className={classes.tabs} aria-label={t('own.title')}>
          {PLACES.map((each) => (
            <Link key={each} to={`/feed/profile/${each}`} className={classes.tab}>
              {t(`own.${each}.tab`)}
            </Link>
          ))}
        </nav>
        {children}
      </Card>
    </FeedPage>
  )
}
