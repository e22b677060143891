import { createRoute } from '@tanstack/react-router'
import { lazyPage, rootRoute } from '../../kit/routing.ts'
import { withTexts } from '../texts.ts'

const problems = createRoute({
  getParentRoute: () => rootRoute,
  path: '/problems',
  component: lazyPage(() => withTexts(import('./problems-page.tsx')), 'ProblemsPage'),
})

const workspace = createRoute({
  getParentRoute: () => rootRoute,
  path: '/problems/$id',
  staticData: { layout: 'full' },
  component: lazyPage(() => withTexts(import('../workspace/workspace-page.tsx')), 'WorkspacePage'),
})

export const problemRoutes = [problems, workspace] as const
