import { createRoute } from '@tanstack/react-router'
import { loadingWith } from '../kit/i18n.ts'
import { lazyPage, rootRoute } from '../kit/routing.ts'

const withTexts = loadingWith('site', {
  en: async () => (await import('./locales/en.ts')).en,
  ja: async () => (await import('./locales/ja.ts')).ja,
})

const notifications = createRoute({
  getParentRoute: () => rootRoute,
  path: '/notifications',
  staticData: { access: 'user', layout: 'narrow' },
  component: lazyPage(() => withTexts(import('./notifications-page.tsx')), 'NotificationsPage'),
})

const reports = createRoute({
  getParentRoute: () => rootRoute,
  path: '/admin/reports',
  staticData: { access: 'admin' },
  component: lazyPage(() => withTexts(import('./reports-page.tsx')), 'ReportsPage'),
})

const audit = createRoute({
  getParentRoute: () => rootRoute,
  path: '/admin/audit',
  staticData: { access: 'admin' },
  component: lazyPage(() => withTexts(import('./audit-page.tsx')), 'AuditPage'),
})

export const siteRoutes = [notifications, reports, audit]
