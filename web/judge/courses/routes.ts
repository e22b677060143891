import * as similarity from '../similarity/routes.ts'
import * as assignments from './assignments/routes.ts'
import * as exams from './exams/routes.ts'
import * as marks from './marks/routes.ts'
import * as members from './members/routes.ts'
import { assignmentRoute, courseRoute } from './parent-routes.ts'
import * as setup from './setup/routes.ts'
import * as working from './working/routes.ts'

export const courseRoutes = [
  courseRoute.addChildren([
    ...setup.courseTabs,
    ...members.courseTabs,
    ...assignments.courseTabs,
    ...working.courseTabs,
    ...exams.courseTabs,
    ...marks.courseTabs,
  ]),
  assignmentRoute.addChildren([
    ...setup.assignmentTabs,
    ...members.assignmentTabs,
    ...assignments.assignmentTabs,
    ...working.assignmentTabs,
    ...exams.assignmentTabs,
    ...marks.assignmentTabs,
    ...similarity.assignmentTabs,
  ]),
  ...setup.pages,
  ...members.pages,
  ...assignments.pages,
  ...working.pages,
  ...exams.pages,
  ...marks.pages,
] as const
