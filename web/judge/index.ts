import { IconCode, IconFlag, IconListCheck, IconPuzzle, IconSchool, IconTrophy } from '@tabler/icons-react'
import { createRoute } from '@tanstack/react-router'
import { lazy } from 'react'
import { lazyPage, rootRoute } from '../kit/routing.ts'
import type { WebModule } from '../kit/web-module.ts'
import { contestRoutes } from './contests/routes.ts'
import { courseRoutes } from './courses/routes.ts'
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

const rejudges = createRoute({
  getParentRoute: () => rootRoute,
  path: '/rejudges',
  staticData: { access: 'setter' },
  component: lazyPage(() => withTexts(import('./rejudging/rejudges-page.tsx')), 'RejudgesPage'),
})

const rejudge = createRoute({
  getParentRoute: () => rootRoute,
  path: '/rejudges/$id',
  staticData: { access: 'setter' },
  component: lazyPage(() => withTexts(import('./rejudging/rejudge-page.tsx')), 'RejudgePage'),
})

const ranking = createRoute({
  getParentRoute: () => rootRoute,
  path: '/ranking',
  staticData: { access: 'user', layout: 'narrow' },
  component: lazyPage(() => withTexts(import('./ranking/ranking-page.tsx')), 'RankingPage'),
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
  routes: [
    ...problemRoutes,
    ...contestRoutes,
    ...courseRoutes,
    submissions,
    submission,
    rejudges,
    rejudge,
    ranking,
    status,
  ],
  nav: [
    { to: '/problems', label: 'nav.problems', icon: IconPuzzle },
    { to: '/contests', label: 'nav.contests', icon: IconFlag },
    { to: '/courses', label: 'nav.courses', icon: IconSchool, access: 'user' },
    { to: '/submissions', label: 'nav.submissions', icon: IconListCheck, access: 'user' },
    { to: '/ranking', label: 'nav.ranking', icon: IconTrophy, access: 'user' },
  ],
  HomeCard: lazy(async () => ({ default: (await withTexts(import('./home-card.tsx'))).HomeCard })),
  slots: {
    profileFacts: lazy(async () => ({ default: (await withTexts(import('./ranking/solving.tsx'))).SolverFacts })),
    profileSolving: lazy(async () => ({ default: (await withTexts(import('./ranking/solving.tsx'))).Solving })),
    homeNow: lazy(async () => ({ default: (await import('./home/now.tsx')).Now })),
    problemChooser: lazy(async () => ({
      default: (await withTexts(import('./problems/problem-chooser.tsx'))).ProblemChooser,
    })),
    postCard: lazy(async () => ({ default: (await withTexts(import('./activity/activity-card.tsx'))).ActivityCard })),
  },
  siteTexts: {
    en: async () => (await import('./locales/site-en.ts')).parts,
    ja: async () => (await import('./locales/site-ja.ts')).parts,
  },
  locales: {
    en: async () => (await import('./locales/en.ts')).en,
    ja: async () => (await import('./locales/ja.ts')).ja,
  },
} satisfies WebModule<'judge'>
