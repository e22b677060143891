import { IconLink } from '@tabler/icons-react'
import { createRoute } from '@tanstack/react-router'
import { lazy } from 'react'
import { lazyPage, rootRoute } from '../kit/routing.ts'
import type { WebModule } from '../kit/web-module.ts'
import { domainsRoutes } from './domains/routes.ts'
import { safetyRoutes, siteTexts } from './safety/routes.ts'
import { statsRoutes } from './stats/routes.ts'
import { withTexts } from './texts.ts'
import { transferRoutes } from './transfer/routes.ts'

const list = createRoute({
  getParentRoute: () => rootRoute,
  path: '/links',
  component: lazyPage(() => withTexts(import('./dashboard/links-page.tsx')), 'LinksPage'),
})

export const links = {
  name: 'links',
  icon: IconLink,
  routes: [list, ...statsRoutes, ...domainsRoutes, ...safetyRoutes, ...transferRoutes],
  nav: [{ to: '/links', label: 'nav.links', icon: IconLink }],
  HomeCard: lazy(async () => ({ default: (await withTexts(import('./dashboard/home-card.tsx'))).HomeCard })),
  HomePage: lazy(async () => ({ default: (await withTexts(import('./dashboard/home-page.tsx'))).HomePage })),
  siteTexts,
  locales: {
    en: async () => (await import('./locales/en.ts')).en,
    ja: async () => (await import('./locales/ja.ts')).ja,
  },
} satisfies WebModule<'links'>
