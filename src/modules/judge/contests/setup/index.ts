import type { Api } from '../../../../platform/http/api.ts'
import type { JudgeContext } from '../../context.ts'
import { endContest, finishContest } from './ending.ts'
import { contestRoutes, staffRoutes } from './routes.ts'

export function mountSetup(judge: JudgeContext): (api: Api) => void {
  judge.jobs.handle(endContest, { run: (ending) => finishContest(judge, ending) })
  const notifyStaff = judge.notifications.define<{ title: string }>('judge.contest-staff', { category: 'contests' })
  return (api) => {
    contestRoutes(api, judge)
    staffRoutes(api, judge, notifyStaff)
  }
}
