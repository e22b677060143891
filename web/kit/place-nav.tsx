import type { Icon } from '@tabler/icons-react'
import { Link } from '@tanstack/react-router'
import type { ReactNode } from 'react'
import classes from './place-nav.module.css'

export interface Place {
  to: string
  label: string
  icon: Icon
  /** It is not the current place on the pages below its path. */
  exact?: boolean
}

/** Tabs that lead to a module's own pages. */
export function PlaceNav({ label, places }: { label: string; places: Place[] }): ReactNode {
  return (
    <nav aria-label={label} className={classes.places}>
      {places.map(({ to, label, icon: Picture, exact = false }) => (
        <Link key={to} to={to} activeOptions={{ exact, includeSearch: false }} className={classes.place}>
          <Picture size={16} aria-hidden />
          {label}
        </Link>
      ))}
    </nav>
  )
}
