import { DAY_MS } from '../../platform/clock.ts'
import type { Sql } from '../../platform/db/database.ts'
import { deleteInSlices } from '../../platform/db/prune.ts'
import { firstIdAt } from '../../platform/ids.ts'
import { defineJob } from '../../platform/jobs/job.ts'
import type { Platform } from '../../platform/platform.ts'
import type { SiteTables } from './tables.ts'

type AgingTable = 'notifications' | 'reports' | 'audit_entries' | 'staff_threads'

const KEPT_DAYS: [AgingTable, number][] = [
  ['notifications', 90],
  ['reports', 365],
  ['audit_entries', 730],
  ['staff_threads', 730],
]

const prune = defineJob<null>('site.prune', { priority: 'low' })

async function deleteBefore(db: Sql<SiteTables>, table: AgingTable, id: string, limit: number): Promise<number> {
  const age = table === 'staff_threads' ? 'last_message_id' : 'id'
  const old = db.selectFrom(table).select('id').where(age, '<', id).limit(limit)
  return Number((await db.deleteFrom(table).where('id', 'in', old).executeTakeFirst()).numDeletedRows)
}

export function scheduleRetention({ jobs, db, clock }: Platform): void {
  jobs.schedule(prune, DAY_MS, async ({ signal }) => {
    for (const [table, days] of KEPT_DAYS) {
      const oldest = firstIdAt(clock.now() - days * DAY_MS)
      await deleteInSlices(db.tables<SiteTables>(), signal, (tx, limit) => deleteBefore(tx, table, oldest, limit))
    }
  })
}
