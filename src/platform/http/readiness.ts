import { setTimeout as sleep } from 'node:timers/promises'
import { freeBytes } from '../disk-full.ts'
import type { JobTables } from '../jobs/tables.ts'
import type { Platform } from '../platform.ts'

/** Less than one large transaction takes. */
const FULL_BELOW_BYTES = 1024 * 1024

export type Fault = 'database' | 'disk'

/** What keeps this process from doing all its work. A database that takes longer than `limitMs` counts as away. */
export function createFaultFinder({ db, settings }: Platform): (limitMs: number) => Promise<Fault[]> {
  let asking: Promise<boolean> | undefined

  /** Probes share one query, so that they do not pile up on a silent database. */
  function answers(): Promise<boolean> {
    asking ??= db
      .tables<JobTables>()
      .primary.selectFrom('schedules')
      .select('name')
      .limit(1)
      .execute()
      .then(
        () => true,
        () => false,
      )
      .finally(() => (asking = undefined))
    return asking
  }

  return async (limitMs) => {
    const faults: Fault[] = []
    if (!(await Promise.race([answers(), sleep(limitMs, false, { ref: false })]))) faults.push('database')
    if ((await freeBytes(settings.dataDir)) < FULL_BELOW_BYTES) faults.push('disk')
    return faults
  }
}
