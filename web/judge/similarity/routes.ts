import { createRoute } from '@tanstack/react-router'
import { lazyPage } from '../../kit/routing.ts'
import { contestRoute } from '../contests/contest-route.ts'
import { assignmentRoute } from '../courses/parent-routes.ts'
import { withTexts } from '../texts.ts'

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
