import { Card } from '@mantine/core'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { FeedPage } from '../feed-page.tsx'
import classes from './people.module.css'

export const OWN_PLACES = ['edit', 'requests', 'muted', 'blocked'] as const

interface OwnPageProps {
  place: (typeof OWN_PLACES)[number]
  children: ReactNode
  /** Cards below the page's own. */
  after?: ReactNode
}

/** The frame of the pages that only a profile's owner sees. */
export function OwnPage({ place, children, after }: OwnPageProps): ReactNode {
  const { t } = useTranslation('feed')
  return (
    <FeedPage title={t(`own.${place}.title`)}>
      <Card padding={0}>
        <nav className={classes.tabs} aria-label={t('own.title')}>
          {OWN_PLACES.map((each) => (
            <Link key={each} to={`/feed/profile/${each}`} className={classes.tab}>
              {t(`own.${each}.tab`)}
            </Link>
          ))}
        </nav>
        {children}
      </Card>
      {after}
    </FeedPage>
  )
}
