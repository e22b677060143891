import { once } from 'node:events'
import { defineJob } from '../../src/platform/jobs/job.ts'
import { openTestPlatform } from './platform.ts'

export const job = defineJob('test.job', { queue: 'test', maxAttempts: 3 })

/** A platform that handles `job` with `run`, and lists the payloads in `runs`. Jobs are not started. */
export async function setUp({ run = async () => {}, onDead, ...options } = {}) {
  const platform = await openTestPlatform(options)
  const { db, jobs, clock } = platform
  const runs = []
  jobs.handle(job, {
    run(payload, context) {
      runs.push(payload)
      return run(payload, context)
    },
    onDead,
  })
  return {
    ...platform,
    runs,
    enqueue: (payload, how) => db.transaction((tx) => jobs.enqueue(tx, job, payload, how)),
    row: () => db.primary.selectFrom('outbox').selectAll().where('name', '=', job.name).executeTakeFirst(),
    changeRow: (change) =>
      db.transaction((tx) => tx.updateTable('outbox').set(change).where('name', '=', job.name).execute()),
    after(ms) {
      clock.advance(ms)
      return jobs.drain()
    },
  }
}

export const untilAborted = (_, { signal }) => once(signal, 'abort').then(() => signal.throwIfAborted())
