import { MINUTE_MS } from '../../../../platform/clock.ts'
import type { Api } from '../../../../platform/http/api.ts'
import type { RateLimitRule } from '../../../../platform/limits/rate-limits.ts'
import type { ModuleDeps } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import { createNotices } from './notices.ts'
import { balloonRoutes, clarificationRoutes } from './routes.ts'

const QUESTION_RATE: RateLimitRule = {
  name: 'contest-questions',
  allowed: 10,
  windowMs: 5 * MINUTE_MS,
  message: 'Too many questions from this account',
}

export function mountDesk(judge: JudgeContext, { platform }: ModuleDeps): (api: Api) => void {
  const desk = { ...judge, sendNotices: createNotices(judge), questionRate: platform.rateLimit(QUESTION_RATE) }
  return (api) => {
    clarificationRoutes(api, desk)
    balloonRoutes(api, judge)
  }
}
