import { CloseButton } from '@mantine/core'
import { IconAlertTriangle, IconInfoCircle } from '@tabler/icons-react'
import { type ReactNode, useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { SiteSettings } from '../../src/contracts/site.ts'
import { readStored, writeStored } from '../kit/storage.ts'
import classes from './site-notice.module.css'

const STORAGE_KEY = 'tokiba:closed-notice'

/** A page that fills the window subtracts this height. */
function publishHeight(notice: HTMLElement): () => void {
  const { style } = document.documentElement
  const observer = new ResizeObserver(() => style.setProperty('--notice-height', `${notice.offsetHeight}px`))
  observer.observe(notice)
  return () => {
    observer.disconnect()
    style.removeProperty('--notice-height')
  }
}

/** Once closed, it stays away in this browser until an admin changes it. */
export function SiteNotice({ notice }: { notice: NonNullable<SiteSettings['notice']> }): ReactNode {
  const { t } = useTranslation()
  const [closed, setClosed] = useState(() => readStored(STORAGE_KEY))
  const key = JSON.stringify(notice)
  if (closed === key) return null
  const Picture = notice.level === 'warning' ? IconAlertTriangle : IconInfoCircle

  function close(): void {
    writeStored(STORAGE_KEY, key)
    setClosed(key)
  }

  return (
    <aside ref={publishHeight} aria-label={t('notice.title')} className={classes.notice} data-level={notice.level}>
      <Picture size={18} aria-hidden />
      <p dir="auto">{notice.text}</p>
      <CloseButton aria-label={t('notice.close')} onClick={close} />
    </aside>
  )
}
