import { randomUUID } from 'node:crypto'
import { createPoller } from '../poller.ts'
import { claimJobs, findDueIds, releaseAllLeases } from './outbox-store.ts'
import { LEASE_MS, POLL_MS, type Runner, type RunnerDeps, trackRunningJobs } from './running-jobs.ts'

/** Runs jobs straight from the outbox. The caller holds the instance lock alone, so any lease is a dead process's. */
export async function startLeaseRunner(deps: RunnerDeps): Promise<Runner> {
  const { db, clock, log, registrations } = deps
  await db.transaction(releaseAllLeases)
  const running = trackRunningJobs(deps)

  async function fill([queue, slots]: [string, number]): Promise<void> {
    const busy = running.claims().filter((claim) => claim.queue === queue)
    if (busy.length >= slots) return
    const names = [...registrations.values()].filter(({ job }) => job.queue === queue).map(({ job }) => job.name)
    const due = await findDueIds(db.primary, queue, names, clock.now(), slots - busy.length)
    const ids = due.filter((id) => !busy.some((claim) => claim.id === id))
    if (ids.length === 0) return
    const claims = await db.transaction((tx) => claimJobs(tx, ids, randomUUID(), clock.now(), clock.now() + LEASE_MS))
    for (const claim of claims.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))) {
      started++
      running
        .run(claim)
        .catch((error) => log.error({ err: error, job: claim.name }, 'could not record the end of a job'))
        .finally(poller.now)
    }
  }

  async function pass(): Promise<void> {
    await running.renewLeases()
    await deps.enqueueScheduled()
    await Promise.all([...deps.slots()].map(fill))
  }

  let started = 0
  const poller = createPoller(POLL_MS, pass, log, 'look for jobs')
  void poller.now()

  return {
    wake: () => void poller.now(),
    async drain() {
      let startedBefore: number
      do {
        startedBefore = started
        await running.finished()
        await poller.now()
      } while (started !== startedBefore)
    },
    async stop() {
      await poller.stop()
      await running.interrupt()
    },
  }
}
