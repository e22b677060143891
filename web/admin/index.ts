import { createRoute } from '@tanstack/react-router'
import { loadingWith } from '../kit/i18n.ts'
import { lazyPage, rootRoute } from '../kit/routing.ts'
import { withTexts as withSiteTexts } from '../site/texts.ts'

const withTexts = loadingWith('admin', {
  en: async () => (await import('./locales/en.ts')).en,
  ja: async () => (await import('./locales/ja.ts')).ja,
})

export const loadAdminNav = (): Promise<typeof import('./admin-nav.tsx')> => withTexts(import('./admin-nav.tsx'))

const overview = createRoute({
  getParentRoute: () => rootRoute,
  path: '/admin',
  staticData: { access: 'admin' },
  component: lazyPage(() => withTexts(withSiteTexts(import('./overview-page.tsx'))), 'OverviewPage'),
})

const health = createRoute({
  getParentRoute: () => rootRoute,
  path: '/admin/health',
  staticData: { access: 'admin' },
  component: lazyPage(() => withTexts(import('./health-page.tsx')), 'HealthPage'),
})

const site = createRoute({
  getParentRoute: () => rootRoute,
  path: '/admin/site',
  staticData: { access: 'admin' },
  component: lazyPage(() => withTexts(import('./site-page.tsx')), 'SitePage'),
})

const jobs = createRoute({
  getParentRoute: () => rootRoute,
  path: '/admin/jobs',
  staticData: { access: 'admin' },
  component: lazyPage(() => withTexts(import('./jobs-page.tsx')), 'JobsPage'),
})

export const adminRoutes = [overview, health, site, jobs]
