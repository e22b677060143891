import { createRoute } from '@tanstack/react-router'
import { lazyPage } from '../../../kit/routing.ts'
import { contestRoute } from '../contest-route.ts'
import { withTexts } from '../texts.ts'

const forJudges = { getParentRoute: () => contestRoute, staticData: { access: 'user' } } as const

/** Below the contest's heading and tabs. */
export const tabs = [
  createRoute({
    ...forJudges,
    path: 'jury/runs',
    component: lazyPage(() => withTexts(import('./runs-page.tsx')), 'JuryRunsPage'),
  }),
  createRoute({
    ...forJudges,
    path: 'jury/runs/$runId',
    component: lazyPage(() => withTexts(import('./run-page.tsx')), 'JuryRunPage'),
  }),
  createRoute({
    ...forJudges,
    path: 'jury/rejudges',
    component: lazyPage(() => withTexts(import('./rejudges-page.tsx')), 'JuryRejudgesPage'),
  }),
  createRoute({
    ...forJudges,
    path: 'jury/rejudges/$rejudgeId',
    component: lazyPage(() => withTexts(import('./rejudge-page.tsx')), 'JuryRejudgePage'),
  }),
] as const

export const pages = [] as const
