import { createRoute } from '@tanstack/react-router'
import { loadingWith } from '../../kit/i18n.ts'
import { lazyPage, rootRoute } from '../../kit/routing.ts'

const withTexts = loadingWith('feed', {
  en: async () => (await import('./locales/en.ts')).en,
  ja: async () => (await import('./locales/ja.ts')).ja,
})

export const serviceKeysRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: '/admin/service-keys',
  staticData: { access: 'admin', layout: 'narrow' },
  component: lazyPage(() => withTexts(import('./keys-page.tsx')), 'ServiceKeysPage'),
})
