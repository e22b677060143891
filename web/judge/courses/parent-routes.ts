import { createRoute } from '@tanstack/react-router'
import { lazyPage, rootRoute } from '../../kit/routing.ts'
import { withTexts } from './texts.ts'

export const courseRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: '/courses/$id',
  staticData: { access: 'user' },
  component: lazyPage(() => withTexts(import('./setup/course-layout.tsx')), 'CourseLayout'),
})

/** It stands apart from its course, which someone who is sitting an exam cannot open. */
export const assignmentRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: '/assignments/$id',
  staticData: { access: 'user' },
  component: lazyPage(() => withTexts(import('./assignments/assignment-layout.tsx')), 'AssignmentLayout'),
})
