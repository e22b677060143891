import { toTime, toTimeOrNull } from '../../../../contracts/common.ts'
import type { Sweep } from '../../../../contracts/links/safety.ts'
import { HOUR_MS } from '../../../../platform/clock.ts'
import { defineJob } from '../../../../platform/jobs/job.ts'
import type { Safety, SafetyTx } from '../context.ts'
import type { SweepRow } from '../tables.ts'
import { sweepFallbacksLater } from './fallbacks.ts'
import { nextSlice } from './slices.ts'
import { findNewestSweeps, findSweep, putSweep, updateSweep } from './store.ts'

const LISTED_SWEEPS = 20

export type Order = Pick<SweepRow, 'scope' | 'subject' | 'label' | 'action' | 'reason'>

/** Its subject is neither a host nor an id. */
export const RESCAN: Order = { scope: 'all', subject: '*', label: '', action: 'take_down', reason: '' }

const sweepOn = defineJob<Pick<SweepRow, 'subject' | 'id' | 'position'>>('links.sweep')
const rescan = defineJob<null>('links.rescan', { priority: 'low' })

function enqueueSlice({ jobs }: Safety, tx: SafetyTx, { subject, id, position, scope }: SweepRow): Promise<void> {
  return jobs.enqueue(tx, sweepOn, { subject, id, position }, { priority: scope === 'all' ? 'low' : 'high' })
}

export async function startSweep(safety: Safety, tx: SafetyTx, order: Order): Promise<void> {
  const { newId, clock } = safety.links
  const row = {
    ...order,
    id: newId(),
    position: '',
    checked: 0,
    changed: 0,
    started_at: clock.now(),
    finished_at: null,
  }
  await putSweep(tx, row)
  await enqueueSlice(safety, tx, row)
  if (order.action === 'take_down') await sweepFallbacksLater(safety, tx, row)
}

/** A slice commits with its position and the job for the next, so a sweep survives a crash and repeats nothing. */
async function runSlice(safety: Safety, sweep: SweepRow): Promise<void> {
  const { checked, position, apply } = await nextSlice(safety, sweep)
  const finished_at = position === sweep.position ? safety.links.clock.now() : null
  await safety.db.transaction(async (tx) => {
    if (!(await updateSweep(tx, sweep, { position, finished_at, checked: sweep.checked + checked }))) return
    const moved = { ...sweep, position }
    await updateSweep(tx, moved, { changed: sweep.changed + (await apply(tx)) })
    if (finished_at === null) await enqueueSlice(safety, tx, moved)
  })
}

export function handleSweeps(safety: Safety): void {
  const { db, jobs, settings } = safety
  jobs.handle(sweepOn, {
    async run({ subject, id, position }) {
      const sweep = await findSweep(db.primary, subject)
      if (sweep?.id === id && sweep.position === position) await runSlice(safety, sweep)
    },
  })
  jobs.schedule(rescan, settings.rescanHours * HOUR_MS, async () => {
    const last = await findSweep(db.primary, RESCAN.subject)
    // One that is under way goes on, or the end of a long scan would never be reached. A doubled job does nothing.
    if (last?.finished_at === null) await db.transaction((tx) => enqueueSlice(safety, tx, last))
    else await db.transaction((tx) => startSweep(safety, tx, RESCAN))
  })
}

export async function listSweeps({ db }: Safety): Promise<Sweep[]> {
  const rows = [(await findSweep(db.primary, RESCAN.subject)) ?? [], await findNewestSweeps(db.primary, LISTED_SWEEPS)]
  return rows
    .flat()
    .map((row) => ({ ...row, started_at: toTime(row.started_at), finished_at: toTimeOrNull(row.finished_at) }))
}
