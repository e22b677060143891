import { deleteInSlices } from '../../../../../platform/db/prune.ts'
import { defineJob } from '../../../../../platform/jobs/job.ts'
import type { JudgeContext } from '../../../context.ts'
import { holdContest } from '../../store.ts'

/** Enqueued with an import's first row, for the case that its process dies. */
export const discardJob = defineJob<{ contestId: string }>('judge.discard-contest-import', { priority: 'low' })

/** Deletes what an import has stored, unless it was completed. */
export async function discardImport({ db }: JudgeContext, contestId: string, signal: AbortSignal): Promise<void> {
  const isIncomplete = await db.transaction(async (tx) => {
    if ((await holdContest(tx, contestId))?.import_key !== null) return false
    // The last step of an import needs this id, so one that is only slow can no longer complete.
    await tx.updateTable('contests').set({ external_id: null }).where('id', '=', contestId).execute()
    return true
  })
  if (!isIncomplete) return
  for (const table of ['contest_runs', 'contest_entrants', 'contest_organisations'] as const) {
    await deleteInSlices(db, signal, async (tx, limit) => {
      const slice = tx.selectFrom(table).select('id').where('contest_id', '=', contestId).limit(limit)
      return Number((await tx.deleteFrom(table).where('id', 'in', slice).executeTakeFirst()).numDeletedRows)
    })
  }
  await db.transaction((tx) => tx.deleteFrom('contests').where('id', '=', contestId).execute())
}
