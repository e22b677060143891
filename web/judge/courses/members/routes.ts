import { createRoute } from '@tanstack/react-router'
import { lazyPage, rootRoute } from '../../../kit/routing.ts'
import { withTexts as withRosterTexts } from '../../contests/texts.ts'
import { courseRoute } from '../parent-routes.ts'
import { withTexts } from '../texts.ts'

const members = createRoute({
  getParentRoute: () => courseRoute,
  path: 'members',
  component: lazyPage(() => withTexts(withRosterTexts(import('./members-page.tsx'))), 'MembersPage'),
})

const slips = createRoute({
  getParentRoute: () => courseRoute,
  path: 'members/slips',
  component: lazyPage(() => withTexts(withRosterTexts(import('./slips-page.tsx'))), 'SlipsPage'),
})

const join = createRoute({
  getParentRoute: () => rootRoute,
  path: '/courses/join',
  staticData: { access: 'user', layout: 'narrow' },
  component: lazyPage(() => withTexts(import('./join-page.tsx')), 'JoinPage'),
})

export const courseTabs = [members, slips] as const

export const assignmentTabs = [] as const

export const pages = [join] as const
