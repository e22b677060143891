import { IconLinkOff } from '@tabler/icons-react'
import { createElement, Fragment, type ReactNode } from 'react'
import { useTranslation } from 'react-i18next'
import { BLOCKED_LINK } from '../../../src/contracts/feed/text.ts'
import classes from './text.module.css'

/** `source` is for its writer. */
export function BlockedLink({ source }: { source?: string }): ReactNode {
  const { t } = useTranslation('feed')
  return (
    <>
      {source && <s dir="ltr">{source}</s>}
      <span className={classes.blocked}>
        <IconLinkOff size={14} aria-hidden />
        {t('post.blockedLink')}
      </span>
    </>
  )
}

/** Words the server's marks in the reader's language. */
export function withBlockedLinks(text: string): ReactNode {
  const [first, ...rest] = text.split(BLOCKED_LINK)
  return createElement(Fragment, null, first, ...rest.flatMap((after) => [createElement(BlockedLink), after]))
}
