import { HOUR_MS, MINUTE_MS } from '../../../platform/clock.ts'
import type { Api } from '../../../platform/http/api.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import type { RateLimitRule } from '../../../platform/limits/rate-limits.ts'
import { createThread, startWorker } from '../../../platform/threads/thread.ts'
import type { ModuleDeps } from '../../site/index.ts'
import type { JudgeContext } from '../context.ts'
import { checkHandler, checkNextProblem, type Matcher, pruneChecks } from './checking.ts'
import { similarityRoutes } from './routes.ts'

const START_RATE: RateLimitRule = {
  name: 'judge-similarity',
  allowed: 20,
  windowMs: 10 * MINUTE_MS,
  message: 'Too many similarity checks from this account',
}

const pruneSimilarity = defineJob<null>('judge.prune-similarity', { priority: 'low' })

function createMatcher({ stopping }: JudgeContext): Matcher {
  const matcher: Matcher = createThread(() => startWorker('modules/judge/similarity/matching/worker'))
  stopping.addEventListener('abort', () => void matcher.terminate(stopping.reason), { once: true })
  return matcher
}

/** Starts handling the jobs of similarity checks, and returns their routes. */
export function mountSimilarity(judge: JudgeContext, { platform }: ModuleDeps): (api: Api) => void {
  judge.jobs.handle(checkNextProblem, checkHandler(judge, createMatcher(judge)))
  judge.jobs.schedule(pruneSimilarity, HOUR_MS, ({ signal }) => pruneChecks(judge, signal))
  // Pages have a thread of their own, so that they do not wait for a check.
  const tools = { matcher: createMatcher(judge), startLimit: platform.rateLimit(START_RATE) }
  return (api) => {
    similarityRoutes(api, judge, 'assignment', tools)
    similarityRoutes(api, judge, 'contest', tools)
  }
}
