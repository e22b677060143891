import { type ReactNode, useEffect, useRef } from 'react'
import classes from './setup.module.css'

interface TabRowProps {
  label: string
  kind?: 'tabs' | 'subtabs'
  /** The name of the open tab, whose link has `data-open`. */
  open: string
  children: ReactNode
}

/** On a phone the row scrolls sideways, and shows the open tab in its middle. */
export function TabRow({ label, kind = 'tabs', open, children }: TabRowProps): ReactNode {
  const row = useRef<HTMLElement>(null)
  useEffect(() => {
    const nav = row.current
    if (!nav) return
    const sizes = new ResizeObserver(() => {
      const tab = nav.querySelector<HTMLElement>('[data-open]')
      if (tab) nav.scrollLeft = tab.offsetLeft - (nav.clientWidth - tab.offsetWidth) / 2
    })
    sizes.observe(nav)
    return () => sizes.disconnect()
  }, [open, label])
  return (
    <nav ref={row} aria-label={label} className={`${classes[kind]} ${classes.oneRow}`}>
      {children}
    </nav>
  )
}
