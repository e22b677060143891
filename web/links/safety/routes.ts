import { createRoute } from '@tanstack/react-router'
import type { Locales } from '../../kit/i18n.ts'
import { lazyPage, rootRoute } from '../../kit/routing.ts'
import { withTexts } from '../texts.ts'

const safety = createRoute({
  getParentRoute: () => rootRoute,
  path: '/links/safety',
  staticData: { access: 'admin' },
  component: lazyPage(() => withTexts(import('./safety-page.tsx')), 'SafetyPage'),
})

export const safetyRoutes = [safety] as const

export const siteTexts: Locales = {
  en: async () => (await import('../locales/pages-en.ts')).parts,
  ja: async () => (await import('../locales/pages-ja.ts')).parts,
}
