import { createRoute } from '@tanstack/react-router'
import { lazyPage, rootRoute } from '../../../kit/routing.ts'
import { contestRoute } from '../contest-route.ts'
import { withTexts } from '../texts.ts'

const entrants = createRoute({
  getParentRoute: () => contestRoute,
  path: 'entrants',
  staticData: { access: 'user' },
  component: lazyPage(() => withTexts(import('./entrants-tab.tsx')), 'EntrantsTab'),
})

const join = createRoute({
  getParentRoute: () => rootRoute,
  path: '/contests/$id/join',
  staticData: { access: 'user', layout: 'narrow' },
  component: lazyPage(() => withTexts(import('./join-page.tsx')), 'JoinPage'),
})

/** Below the contest's heading and tabs. */
export const tabs = [entrants] as const

export const pages = [join] as const
