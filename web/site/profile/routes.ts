import { createRoute, redirect } from '@tanstack/react-router'
import type { ProfileTab } from '../../kit/profile-link.tsx'
import { lazyPage, rootRoute } from '../../kit/routing.ts'
import { withTexts } from '../texts.ts'

const TABS: ProfileTab[] = ['solving', 'followers', 'following']

const profile = createRoute({
  getParentRoute: () => rootRoute,
  path: '/people/$username',
  staticData: { layout: 'narrow' },
  validateSearch: (search): { tab?: ProfileTab | undefined } => ({ tab: TABS.find((tab) => tab === search.tab) }),
  component: lazyPage(() => withTexts(import('./profile-page.tsx')), 'ProfilePage'),
})

function alias<Path extends string>(path: Path, tab?: ProfileTab) {
  return createRoute({
    getParentRoute: () => rootRoute,
    path,
    beforeLoad({ params }): never {
      const { username } = params as { username: string }
      throw redirect({ to: '/people/$username', params: { username }, search: { tab }, replace: true })
    },
  })
}

/** The modules' own addresses for a person lead to the profile, whichever modules are on. */
export const profileRoutes = [
  profile,
  alias('/solvers/$username', 'solving'),
  alias('/feed/people/$username'),
  alias('/feed/people/$username/followers', 'followers'),
  alias('/feed/people/$username/following', 'following'),
] as const
