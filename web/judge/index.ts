import { IconCode, IconListCheck, IconPuzzle } from '@tabler/icons-react'
import { createRoute } from '@tanstack/react-router'
import { lazy } from 'react'
import { lazyPage, rootRoute } from '../kit/routing.ts'
import type { WebModule } from '../kit/web-module.ts'
import { problemRoutes } from './problems/routes.ts'
import { withTexts } from './texts.ts'

const submissions = createRoute({
  getParentRoute: () => rootRoute,
  path: '/submissions',
  staticData: { access: 'user' },
  component: lazyPage(() => withTexts(import('./submissions/submissions-page.tsx')), 'SubmissionsPage'),
})

const submission = createRoute({
  getParentRoute: () => rootRoute,
  path: '/submissions/$id',
  staticData: { access: 'user' },
  component: lazyPage(() => withTexts(import('./submissions/submission-page.tsx')), 'SubmissionPage'),
})

const status = createRoute({
  getParentRoute: () => rootRoute,
  path: '/admin/judge',
  staticData: { access: 'admin', layout: 'narrow' },
  component: lazyPage(() => withTexts(import('./status/status-page.tsx')), 'StatusPage'),
})

export const judge = {
  name: 'judge',
  icon: IconCode,
  routes: [...problemRoutes, submissions, submission, status],
  nav: [
    { to: '/problems', label: 'nav.problems', icon: IconPuzzle },
    { to: '/submissions', label: 'nav.submissions', icon: IconListCheck, access: 'user' },
  ],
  HomeCard: lazy(async () => ({ default: (await withTexts(import('./home-card.tsx'))).HomeCard })),
  locales: {
    en: async () => (await import('./locales/en.ts')).en,
    ja: async () => (await import('./locales/ja.ts')).ja,
  },
} satisfies WebModule<'judge'>
