import { MINUTE_MS } from '../../../../platform/clock.ts'
import type { Api } from '../../../../platform/http/api.ts'
import type { ModuleDeps } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import { updateScoreboard } from './hooks.ts'
import { boardRoutes } from './routes.ts'
import { createScoreboardReader, followContest } from './scoreboard.ts'

/** An export reads every run of its contest. */
const EXPORT_RATE = { name: 'judge.scoreboard-exports', allowed: 20, windowMs: MINUTE_MS, message: 'Too many exports' }

export function mountBoard(judge: JudgeContext, { platform }: ModuleDeps): (api: Api) => void {
  const read = createScoreboardReader(judge)
  const exportLimit = platform.rateLimit(EXPORT_RATE)
  judge.jobs.handle(updateScoreboard, { run: ({ contestId }) => followContest(judge, contestId) })
  return (api) => boardRoutes(api, judge, read, exportLimit)
}
