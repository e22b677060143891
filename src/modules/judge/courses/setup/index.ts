import { HOUR_MS } from '../../../../platform/clock.ts'
import type { Api } from '../../../../platform/http/api.ts'
import type { ModuleDeps } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import { tellAnnouncement, tellMembers } from './announcements.ts'
import { announcementRoutes, courseRoutes } from './routes.ts'

const CREATION_RATE = { name: 'judge.courses', allowed: 100, windowMs: HOUR_MS, message: 'Too many new courses' }
const WRITING_RATE = {
  name: 'judge.course-announcements',
  allowed: 100,
  windowMs: HOUR_MS,
  message: 'Too many announcements',
}

export function mountSetup(judge: JudgeContext, { platform }: ModuleDeps): (api: Api) => void {
  const notify = judge.notifications.define('judge.course-announcement', { category: 'courses' })
  judge.jobs.handle(tellAnnouncement, { run: (telling) => tellMembers(judge, notify, telling) })
  const [creations, writings] = [platform.rateLimit(CREATION_RATE), platform.rateLimit(WRITING_RATE)]
  return (api) => {
    courseRoutes(api, judge, creations)
    announcementRoutes(api, judge, writings)
  }
}
