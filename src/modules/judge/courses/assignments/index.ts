import type { Api } from '../../../../platform/http/api.ts'
import type { JudgeContext } from '../../context.ts'
import { extensionRoutes } from './extension-routes.ts'
import { handleAssignmentNotices } from './notices.ts'
import { scheduleDeadlineReminders } from './reminders.ts'
import { assignmentRoutes } from './routes.ts'

export function mountAssignments(judge: JudgeContext): (api: Api) => void {
  handleAssignmentNotices(judge)
  scheduleDeadlineReminders(judge)
  const notifyOfExtension = judge.notifications.define('judge.course-extension', { category: 'deadlines' })
  return (api) => {
    assignmentRoutes(api, judge)
    extensionRoutes(api, judge, notifyOfExtension)
  }
}
