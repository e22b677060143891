import { createRoute } from '@tanstack/react-router'
import { lazyPage } from '../../../kit/routing.ts'
import { assignmentRoute } from '../parent-routes.ts'
import { withTexts } from '../texts.ts'

const exam = createRoute({
  getParentRoute: () => assignmentRoute,
  path: 'exam',
  component: lazyPage(() => withTexts(import('./exam-tab.tsx')), 'ExamTab'),
})

export const courseTabs = [] as const

export const assignmentTabs = [exam] as const

export const pages = [] as const
