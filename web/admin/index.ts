import { createRoute } from '@tanstack/react-router'
import { addLocales, type Locales } from '../kit/i18n.ts'
import { lazyPage, rootRoute } from '../kit/routing.ts'

const locales: Locales = {
  en: async () => (await import('./locales/en.ts')).en,
  ja: async () => (await import('./locales/ja.ts')).ja,
}

/** The admin texts come with the first admin page, so nobody else loads them. */
async function withTexts<Script>(script: Promise<Script>): Promise<Script> {
  const [loaded] = await Promise.all([script, addLocales({ admin: locales })])
  return loaded
}

const jobs = createRoute({
  getParentRoute: () => rootRoute,
  path: '/admin/jobs',
  staticData: { access: 'admin' },
  component: lazyPage(() => withTexts(import('./jobs-page.tsx')), 'JobsPage'),
})

export const adminRoutes = [jobs]
