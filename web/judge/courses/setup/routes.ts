import { createRoute } from '@tanstack/react-router'
import { lazyPage, rootRoute } from '../../../kit/routing.ts'
import { courseRoute } from '../parent-routes.ts'
import { withTexts } from '../texts.ts'

const overview = createRoute({
  getParentRoute: () => courseRoute,
  path: '/',
  component: lazyPage(() => withTexts(import('./overview-page.tsx')), 'OverviewPage'),
})

const settings = createRoute({
  getParentRoute: () => courseRoute,
  path: 'settings',
  component: lazyPage(() => withTexts(import('./settings-page.tsx')), 'SettingsPage'),
})

const list = createRoute({
  getParentRoute: () => rootRoute,
  path: '/courses',
  staticData: { access: 'user', layout: 'narrow' },
  component: lazyPage(() => withTexts(import('./courses-page.tsx')), 'CoursesPage'),
})

const create = createRoute({
  getParentRoute: () => rootRoute,
  path: '/courses/new',
  staticData: { access: 'setter', layout: 'narrow' },
  component: lazyPage(() => withTexts(import('./new-course-page.tsx')), 'NewCoursePage'),
})

export const courseTabs = [overview, settings] as const

export const assignmentTabs = [] as const

export const pages = [list, create] as const
