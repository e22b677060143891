import { createRoute } from '@tanstack/react-router'
import { loadingWith } from '../kit/i18n.ts'
import { lazyPage, rootRoute } from '../kit/routing.ts'

const withTexts = loadingWith('admin', {
  en: async () => (await import('./locales/en.ts')).en,
  ja: async () => (await import('./locales/ja.ts')).ja,
})

const jobs = createRoute({
  getParentRoute: () => rootRoute,
  path: '/admin/jobs',
  staticData: { access: 'admin' },
  component: lazyPage(() => withTexts(import('./jobs-page.tsx')), 'JobsPage'),
})

export const adminRoutes = [jobs]
