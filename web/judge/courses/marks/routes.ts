import { createRoute } from '@tanstack/react-router'
import { lazyPage } from '../../../kit/routing.ts'
import { assignmentRoute, courseRoute } from '../parent-routes.ts'
import { withTexts } from '../texts.ts'

const inCourse = { getParentRoute: () => courseRoute, staticData: { access: 'user' } } as const
const inAssignment = { getParentRoute: () => assignmentRoute, staticData: { access: 'user' } } as const

export const courseTabs = [
  createRoute({
    ...inCourse,
    path: 'gradebook',
    component: lazyPage(() => withTexts(import('./gradebook-tab.tsx')), 'GradebookTab'),
  }),
  createRoute({
    ...inCourse,
    path: 'marks',
    component: lazyPage(() => withTexts(import('./own-marks-tab.tsx')), 'OwnMarksTab'),
  }),
  createRoute({
    ...inCourse,
    path: 'ranking',
    component: lazyPage(() => withTexts(import('./ranking-tab.tsx')), 'RankingTab'),
  }),
] as const

export const assignmentTabs = [
  createRoute({
    ...inAssignment,
    path: 'marks',
    component: lazyPage(() => withTexts(import('./assignment-tabs.tsx')), 'AssignmentMarksTab'),
  }),
  createRoute({
    ...inAssignment,
    path: 'marks/$userId',
    component: lazyPage(() => withTexts(import('./assignment-tabs.tsx')), 'StudentMarkTab'),
  }),
] as const

export const pages = [] as const
