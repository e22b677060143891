import { createRoute } from '@tanstack/react-router'
import { lazyPage, rootRoute } from '../../../kit/routing.ts'
import { contestRoute } from '../contest-route.ts'
import { withTexts } from '../texts.ts'

const scoreboard = createRoute({
  getParentRoute: () => contestRoute,
  path: 'scoreboard',
  component: lazyPage(() => withTexts(import('./scoreboard-tab.tsx')), 'ScoreboardTab'),
})

const results = createRoute({
  getParentRoute: () => contestRoute,
  path: 'results',
  component: lazyPage(() => withTexts(import('./results-tab.tsx')), 'ResultsTab'),
})

const projector = createRoute({
  getParentRoute: () => rootRoute,
  path: '/contests/$id/projector',
  staticData: { layout: 'bare' },
  component: lazyPage(() => withTexts(import('./projector-page.tsx')), 'ProjectorPage'),
})

const reveal = createRoute({
  getParentRoute: () => rootRoute,
  path: '/contests/$id/reveal',
  staticData: { layout: 'bare' },
  component: lazyPage(() => withTexts(import('./reveal-page.tsx')), 'RevealPage'),
})

/** Below the contest's heading and tabs. */
export const tabs = [scoreboard, results] as const

export const pages = [projector, reveal] as const
