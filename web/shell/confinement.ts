import type { AnyRouteMatch } from '@tanstack/react-router'
import { useState } from 'react'
import type { Me } from '../../src/contracts/accounts.ts'

/** A confined account's home is its contest or exam. */
export function homeOf(user: Me | null): string {
  const [kind, id] = user?.confinement?.split(':') ?? []
  return id ? `/${kind === 'exam' ? 'assignments' : 'contests'}/${id}` : '/'
}

type Match = Pick<AnyRouteMatch, 'pathname' | 'staticData'>

/** From the end of a confined login until the login page shows. To a guest, its contest might look missing. */
export function useIsLockedOut(user: Me | null, matches: Match[]): boolean {
  const [wasConfined, setWasConfined] = useState(false)
  const isAtLogin = matches.some(({ pathname }) => pathname === '/login')
  const counts = user ? user.confinement !== null : wasConfined && !isAtLogin
  if (counts !== wasConfined) setWasConfined(counts)
  return !user && counts
}

/** Only spares a confined account the pages that the server would refuse it. */
export function mayOpen(user: Me | null, matches: Match[]): boolean {
  const home = homeOf(user)
  if (home === '/' || matches.some(({ staticData }) => staticData.allowConfined)) return true
  return matches.some(({ pathname }) => `${pathname}/`.startsWith(`${home}/`))
}
