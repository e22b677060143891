import { Text } from '@mantine/core'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import type { Person } from '../../../src/contracts/accounts.ts'
import type { Post } from '../../../src/contracts/feed/posts.ts'
import { formatTime } from '../../kit/time.tsx'
import { VISIBILITY_ICONS } from '../visibility.ts'
import classes from './posts.module.css'

interface BylineProps {
  author: Person
  time: ReactNode
  /** Marks, which may take a second line. */
  children?: ReactNode
}

/** Always with the username, since anyone may take any display name. */
export function Byline({ author, time, children }: BylineProps): ReactNode {
  return (
    <div className={classes.byline}>
      <div className={classes.who}>
        <Link to="/people/$username" params={{ username: author.username }} className={classes.name}>
          <bdi>{author.display_name}</bdi>
        </Link>
        <Text span inherit truncate className={classes.username}>
          @{author.username}
        </Text>
        {time}
      </div>
      {children}
    </div>
  )
}

/** Says that a post was edited, and who may see it unless everyone may. */
export function PostMarks({ post: { edited_at, visibility } }: { post: Post }): ReactNode {
  const { t, i18n } = useTranslation('feed')
  const Picture = VISIBILITY_ICONS[visibility]
  return (
    <>
      {edited_at && (
        <span className={classes.mark} title={formatTime(edited_at, i18n.language, 'full')}>
          {t('post.edited')}
        </span>
      )}
      {visibility !== 'public' && (
        <span className={classes.mark}>
          <Picture size={14} aria-hidden />
          {t(`visibility.${visibility}`)}
        </span>
      )}
    </>
  )
}
