import { Link, useLocation } from '@tanstack/react-router'
import { Fragment, type ReactNode, useEffect, useRef } from 'react'
import { useTranslation } from 'react-i18next'
import { useSite } from '../kit/site.ts'
import classes from './admin.module.css'
import { PLACE_GROUPS } from './places.ts'

/** A column beside the page. On a phone it is a row above it, which scrolls. */
export function AdminNav(): ReactNode {
  const { t } = useTranslation(['admin', 'shell'])
  const { modules } = useSite()
  const { pathname } = useLocation()
  const nav = useRef<HTMLElement>(null)

  useEffect(() => {
    const row = nav.current
    if (!row) return
    const observer = new ResizeObserver(() => {
      const current = row.querySelector<HTMLElement>('[aria-current=page]')
      if (current) row.scrollTo({ left: current.offsetLeft - (row.clientWidth - current.clientWidth) / 2 })
    })
    observer.observe(row)
    return () => observer.disconnect()
  }, [pathname])

  return (
    <nav ref={nav} aria-label={t('shell:administration')} className={classes.nav}>
      {PLACE_GROUPS.map(({ heading, places }) => (
        <Fragment key={heading ?? ''}>
          {heading && <div className={classes.heading}>{t(`groups.${heading}`)}</div>}
          {places
            .filter(({ module }) => !module || modules.includes(module))
            .map(({ to, label, icon: Picture }) => (
              <Link
                key={to}
                to={to}
                activeOptions={{ exact: to === '/admin', includeSearch: false }}
                className={classes.place}
              >
                <Picture size={17} stroke={1.8} aria-hidden />
                {t(`places.${label}`)}
              </Link>
            ))}
        </Fragment>
      ))}
    </nav>
  )
}
