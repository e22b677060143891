import { createRoute } from '@tanstack/react-router'
import { lazyPage, rootRoute } from '../../../kit/routing.ts'
import { contestRoute } from '../contest-route.ts'
import { withTexts } from '../texts.ts'

const problems = createRoute({
  getParentRoute: () => contestRoute,
  path: 'problems',
  component: lazyPage(() => withTexts(import('./problems-tab.tsx')), 'ProblemsTab'),
})

const runs = createRoute({
  getParentRoute: () => contestRoute,
  path: 'runs',
  staticData: { access: 'user' },
  component: lazyPage(() => withTexts(import('./runs-tab.tsx')), 'RunsTab'),
})

const run = createRoute({
  getParentRoute: () => contestRoute,
  path: 'runs/$runId',
  staticData: { access: 'user' },
  component: lazyPage(() => withTexts(import('./run-tab.tsx')), 'RunTab'),
})

const workspace = createRoute({
  getParentRoute: () => rootRoute,
  path: '/contests/$id/problems/$label',
  staticData: { layout: 'full' },
  component: lazyPage(() => withTexts(import('./workspace-page.tsx')), 'ContestWorkspacePage'),
})

/** Below the contest's heading and tabs. */
export const tabs = [problems, runs, run] as const

export const pages = [workspace] as const
