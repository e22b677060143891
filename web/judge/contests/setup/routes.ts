import { createRoute } from '@tanstack/react-router'
import { lazyPage, rootRoute } from '../../../kit/routing.ts'
import { contestRoute } from '../contest-route.ts'
import { withTexts } from '../texts.ts'

const overview = createRoute({
  getParentRoute: () => contestRoute,
  path: '/',
  component: lazyPage(() => withTexts(import('./overview-page.tsx')), 'OverviewPage'),
})

const settings = createRoute({
  getParentRoute: () => contestRoute,
  path: 'settings',
  staticData: { access: 'user' },
  component: lazyPage(() => withTexts(import('./settings-page.tsx')), 'SettingsPage'),
})

const list = createRoute({
  getParentRoute: () => rootRoute,
  path: '/contests',
  component: lazyPage(() => withTexts(import('./contests-page.tsx')), 'ContestsPage'),
})

const create = createRoute({
  getParentRoute: () => rootRoute,
  path: '/contests/new',
  staticData: { access: 'setter', layout: 'narrow' },
  component: lazyPage(() => withTexts(import('./new-contest-page.tsx')), 'NewContestPage'),
})

/** Below the contest's heading and tabs. */
export const tabs = [overview, settings] as const

export const pages = [list, create] as const
