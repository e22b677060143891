import { createRoute } from '@tanstack/react-router'
import { lazyPage } from '../../../kit/routing.ts'
import { withTexts as withContestTexts } from '../../contests/texts.ts'
import { assignmentRoute, courseRoute } from '../parent-routes.ts'
import { withTexts } from '../texts.ts'

const create = createRoute({
  getParentRoute: () => courseRoute,
  path: 'new-assignment',
  component: lazyPage(() => withContestTexts(withTexts(import('./new-assignment-page.tsx'))), 'NewAssignmentPage'),
})

const overview = createRoute({
  getParentRoute: () => assignmentRoute,
  path: '/',
  component: lazyPage(() => withTexts(import('./overview-tab.tsx')), 'OverviewTab'),
})

const extensions = createRoute({
  getParentRoute: () => assignmentRoute,
  path: 'extensions',
  component: lazyPage(() => withTexts(import('./extensions-tab.tsx')), 'ExtensionsTab'),
})

const settings = createRoute({
  getParentRoute: () => assignmentRoute,
  path: 'settings',
  component: lazyPage(() => withContestTexts(withTexts(import('./settings-tab.tsx'))), 'SettingsTab'),
})

export const courseTabs = [create] as const

export const assignmentTabs = [overview, extensions, settings] as const

export const pages = [] as const
