import { createRoute } from '@tanstack/react-router'
import { lazyPage, rootRoute } from '../../kit/routing.ts'
import { withTexts } from '../texts.ts'

const domains = createRoute({
  getParentRoute: () => rootRoute,
  path: '/links/domains',
  staticData: { access: 'user' },
  component: lazyPage(() => withTexts(import('./domains-page.tsx')), 'DomainsPage'),
})

const plans = createRoute({
  getParentRoute: () => rootRoute,
  path: '/links/plans',
  staticData: { access: 'admin' },
  component: lazyPage(() => withTexts(import('./plans-page.tsx')), 'PlansPage'),
})

export const domainsRoutes = [domains, plans] as const
