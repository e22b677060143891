import { createRoute } from '@tanstack/react-router'
import { lazyPage, rootRoute } from '../../kit/routing.ts'
import { withTexts } from '../texts.ts'

const overall = createRoute({
  getParentRoute: () => rootRoute,
  path: '/links/stats',
  staticData: { access: 'user' },
  component: lazyPage(() => withTexts(import('./overall-page.tsx')), 'OverallPage'),
})

const oneLink = createRoute({
  getParentRoute: () => rootRoute,
  path: '/links/stats/$key',
  staticData: { access: 'user' },
  component: lazyPage(() => withTexts(import('./link-page.tsx')), 'LinkPage'),
})

export const statsRoutes = [overall, oneLink] as const
