import { defineJob } from '../../src/platform/jobs/job.ts'
import { insertJob } from '../../src/platform/jobs/outbox-store.ts'

export function enqueue(server, job, payload = null, options = {}) {
  const { db, jobs } = server.app.platform
  return db.transaction((tx) => jobs.enqueue(tx, job, payload, options))
}

/** A job with one attempt, which fails while `error` is set. `runs` gets the payload of each run that succeeds. */
export function addFlakyJob(server, name = 'test.flaky', queue = 'default') {
  const flaky = { job: defineJob(name, { queue, maxAttempts: 1 }), error: 'the disk is full', runs: [] }
  for (const { platform } of server.apps) {
    platform.jobs.handle(flaky.job, {
      async run(payload) {
        if (flaky.error) throw new Error(flaky.error)
        flaky.runs.push(payload)
      },
    })
  }
  return flaky
}

/** Stores jobs as they are once given up, and returns their ids. */
export async function addDeadLetters(server, name, { queue = 'default', error = 'failed', payloads = [null] } = {}) {
  const { db, newId } = server.app.platform
  const now = server.clock.now()
  const state = { priority: 200, run_at: now, lease: null, is_offered: 1, attempts: 10, dead_at: now, created_at: now }
  const rows = payloads.map((payload) => ({ id: newId(), name, queue, payload: JSON.stringify(payload), ...state }))
  await db.transaction(async (tx) => {
    for (const row of rows) await insertJob(tx, { ...row, last_error: error })
  })
  return rows.map(({ id }) => id)
}

/** Lists a live worker, as another process would. No process stands behind it. */
export function addWorker(server, changes = {}) {
  const { db, newId, processes } = server.app.platform
  return processes.list().then(([own]) => {
    const description = JSON.stringify({ ...own, command: 'worker', host: 'far-away', pid: 7, ...changes })
    // Heard in the future, so that it stays live however slow the test is.
    const row = { id: newId(), description, started_at: Date.now(), seen_at: Date.now() + 600_000, has_ended: 0 }
    return db.transaction((tx) => tx.insertInto('processes').values(row).execute()).then(() => row.id)
  })
}
