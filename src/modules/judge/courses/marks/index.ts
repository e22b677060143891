import { MINUTE_MS } from '../../../../platform/clock.ts'
import type { Api } from '../../../../platform/http/api.ts'
import type { ModuleDeps } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import { exportRoutes } from './export-routes.ts'
import type { OverrideContext } from './overrides.ts'
import { createRankingReader } from './ranking.ts'
import { markRoutes } from './routes.ts'

/** An export reads every try of its course. */
const EXPORT_RATE = { name: 'judge.course-exports', allowed: 30, windowMs: MINUTE_MS, message: 'Too many exports' }

export function mountMarks(judge: JudgeContext, { platform }: ModuleDeps): (api: Api) => void {
  const context: OverrideContext = {
    ...judge,
    notifyMarked: judge.notifications.define('judge.course-marked', { category: 'courses' }),
  }
  const readRanking = createRankingReader(judge)
  const exportLimit = platform.rateLimit(EXPORT_RATE)
  return (api) => {
    markRoutes(api, context, readRanking)
    exportRoutes(api, judge, exportLimit)
  }
}
