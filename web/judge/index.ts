import { IconCode, IconListCheck, IconPuzzle } from '@tabler/icons-react'
import { createRoute } from '@tanstack/react-router'
import { lazy } from 'react'
import { lazyPage, rootRoute } from '../kit/routing.ts'
import type { WebModule } from '../kit/web-module.ts'

const problems = createRoute({
  getParentRoute: () => rootRoute,
  path: '/problems',
  component: lazyPage(() => import('./problems/problems-page.tsx'), 'ProblemsPage'),
})

const workspace = createRoute({
  getParentRoute: () => rootRoute,
  path: '/problems/$id',
  staticData: { layout: 'full' },
  component: lazyPage(() => import('./workspace/workspace-page.tsx'), 'WorkspacePage'),
})

const submissions = createRoute({
  getParentRoute: () => rootRoute,
  path: '/submissions',
  staticData: { access: 'user' },
  component: lazyPage(() => import('./submissions/submissions-page.tsx'), 'SubmissionsPage'),
})

const submission = createRoute({
  getParentRoute: () => rootRoute,
  path: '/submissions/$id',
  staticData: { access: 'user' },
  component: lazyPage(() => import('./submissions/submission-page.tsx'), 'SubmissionPage'),
})

const status = createRoute({
  getParentRoute: () => rootRoute,
  path: '/admin/judge',
  staticData: { access: 'admin', layout: 'narrow' },
  component: lazyPage(() => import('./status-page.tsx'), 'StatusPage'),
})

export const judge = {
  name: 'judge',
  icon: IconCode,
  routes: [problems, workspace, submissions, submission, status],
  nav: [
    { to: '/problems', label: 'problems.title', icon: IconPuzzle },
    { to: '/submissions', label: 'submissions.title', icon: IconListCheck, access: 'user' },
  ],
  HomeCard: lazy(async () => ({ default: (await import('./home-card.tsx')).HomeCard })),
  locales: {
    en: async () => (await import('./locales/en.ts')).en,
    ja: async () => (await import('./locales/ja.ts')).ja,
  },
} satisfies WebModule<'judge'>
