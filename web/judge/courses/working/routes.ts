import { createRoute } from '@tanstack/react-router'
import { lazyPage, rootRoute } from '../../../kit/routing.ts'
import { assignmentRoute } from '../parent-routes.ts'
import { withTexts } from '../texts.ts'

const submissions = createRoute({
  getParentRoute: () => assignmentRoute,
  path: 'submissions',
  component: lazyPage(() => withTexts(import('./submissions-tab.tsx')), 'SubmissionsTab'),
})

const submission = createRoute({
  getParentRoute: () => assignmentRoute,
  path: 'submissions/$submissionId',
  component: lazyPage(() => withTexts(import('./submission-tab.tsx')), 'SubmissionTab'),
})

const workspace = createRoute({
  getParentRoute: () => rootRoute,
  path: '/assignments/$id/problems/$label',
  staticData: { access: 'user', layout: 'full' },
  component: lazyPage(() => withTexts(import('./workspace-page.tsx')), 'AssignmentWorkspacePage'),
})

export const courseTabs = [] as const

export const assignmentTabs = [submissions, submission] as const

export const pages = [workspace] as const
