import { SECOND_MS } from '../clock.ts'
import type { JobTables } from '../jobs/tables.ts'
import type { Platform } from '../platform.ts'

export const BACKLOG_LOOK_MS = 5 * SECOND_MS
const VITAL_FACTOR = 2

/** Whether a queue of jobs is too long to take more. A vital route may fill it twice as far. */
export type IsBackedUp = (queue: string, isVital: boolean) => boolean

/** Answers from the last count, and counts again in the background, so that no request waits for one. */
export function watchBacklogs({ db, clock, settings }: Platform): IsBackedUp {
  const { maxWaitingJobs } = settings
  const backlogs = new Map<string, { jobs: number; nextLookAt: number }>()

  async function count(queue: string): Promise<number> {
    const { primary } = db.tables<JobTables>()
    const due = primary
      .selectFrom('outbox')
      .select('queue')
      .where('queue', '=', queue)
      .where('dead_at', 'is', null)
      .where('run_at', '<=', clock.now())
      .limit(maxWaitingJobs * VITAL_FACTOR)
    const counted = primary.selectFrom(due.as('due')).select((eb) => eb.fn.countAll<number>().as('jobs'))
    return (await counted.executeTakeFirstOrThrow()).jobs
  }

  return (queue, isVital) => {
    const backlog = backlogs.get(queue) ?? { jobs: 0, nextLookAt: 0 }
    backlogs.set(queue, backlog)
    // With no requests there were no counts, and an old one is no reason to refuse.
    if (clock.now() > backlog.nextLookAt + 2 * BACKLOG_LOOK_MS) backlog.jobs = 0
    if (clock.now() >= backlog.nextLookAt) {
      backlog.nextLookAt = clock.now() + BACKLOG_LOOK_MS
      // The request meets the same database, and reports its failure.
      count(queue).then(
        (jobs) => (backlog.jobs = jobs),
        () => {},
      )
    }
    return backlog.jobs >= maxWaitingJobs * (isVital ? VITAL_FACTOR : 1)
  }
}
