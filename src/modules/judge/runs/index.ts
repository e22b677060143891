import { MINUTE_MS } from '../../../platform/clock.ts'
import { deleteInSlices } from '../../../platform/db/prune.ts'
import type { Api } from '../../../platform/http/api.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import type { JudgeContext } from '../context.ts'
import { runRoutes } from './routes.ts'
import { performRun, runHandler } from './running.ts'
import { deleteRunsBefore } from './store.ts'

const RUN_RETENTION_MS = 60 * MINUTE_MS
const PRUNE_EVERY_MS = 10 * MINUTE_MS

const pruneRuns = defineJob<null>('judge.prune-runs', { priority: 'low' })

/** Starts handling the jobs of runs, and returns their routes. */
export function mountRuns(judge: JudgeContext): (api: Api) => void {
  const { db, jobs, clock } = judge
  jobs.handle(performRun, runHandler(judge))
  jobs.schedule(pruneRuns, PRUNE_EVERY_MS, ({ signal }) =>
    deleteInSlices(db, signal, (tx, limit) => deleteRunsBefore(tx, clock.now() - RUN_RETENTION_MS, limit)),
  )
  return (api) => runRoutes(api, judge)
}
