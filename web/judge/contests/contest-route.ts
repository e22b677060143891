import { createRoute } from '@tanstack/react-router'
import { lazyPage, rootRoute } from '../../kit/routing.ts'
import { withTexts } from './texts.ts'

/** The parent of every page that has the contest's heading, clock and tabs. */
export const contestRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: '/contests/$id',
  component: lazyPage(() => withTexts(import('./setup/contest-layout.tsx')), 'ContestLayout'),
})
