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

const edit = createRoute({
  getParentRoute: () => rootRoute,
  path: '/problems/$id/edit',
  staticData: { access: 'setter' },
  component: lazyPage(() => withTexts(import('../setting/edit-page.tsx')), 'EditPage'),
})

export const problemRoutes = [problems, workspace, edit] as const
