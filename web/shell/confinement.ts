import type { AnyRouteMatch } from '@tanstack/react-router'
import type { Me } from '../../src/contracts/accounts.ts'

/** A contest account's home is its contest. */
export function homeOf(user: Me | null): string {
  const contestId = /^contest:(.+)$/.exec(user?.confinement ?? '')?.[1]
  return contestId ? `/contests/${contestId}` : '/'
}

/** Only spares a confined account the pages that the server would refuse it. */
export function mayOpen(user: Me | null, matches: Pick<AnyRouteMatch, 'pathname' | 'staticData'>[]): boolean {
  const home = homeOf(user)
  if (home === '/' || matches.some(({ staticData }) => staticData.allowConfined)) return true
  return matches.some(({ pathname }) => `${pathname}/`.startsWith(`${home}/`))
}
