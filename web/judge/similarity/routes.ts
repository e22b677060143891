import { createRoute } from '@tanstack/react-router'
import { loadingWith } from '../../kit/i18n.ts'
import { lazyPage } from '../../kit/routing.ts'
import { contestRoute } from '../contests/contest-route.ts'
import { assignmentRoute } from '../courses/parent-routes.ts'

const withTexts = loadingWith('similarity', {
  en: async () => (await import('./locales/en.ts')).en,
  ja: async () => (await import('./locales/ja.ts')).ja,
})

const staticData = { access: 'user' } as const
const list = { staticData, component: lazyPage(() => withTexts(import('./similarity-tab.tsx')), 'SimilarityTab') }
const pair = { staticData, component: lazyPage(() => withTexts(import('./pair-tab.tsx')), 'PairTab') }

export const assignmentTabs = [
  createRoute({ ...list, getParentRoute: () => assignmentRoute, path: 'similarity' }),
  createRoute({ ...pair, getParentRoute: () => assignmentRoute, path: 'similarity/$pairId' }),
] as const

export const contestTabs = [
  createRoute({ ...list, getParentRoute: () => contestRoute, path: 'jury/similarity' }),
  createRoute({ ...pair, getParentRoute: () => contestRoute, path: 'jury/similarity/$pairId' }),
] as const
