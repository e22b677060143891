import type { AnyTx } from '../../../../platform/db/database.ts'
import { defineJob } from '../../../../platform/jobs/job.ts'
import type { JudgeContext } from '../../context.ts'

export const dropAccounts = defineJob<{ contestId: string }>('judge.drop-contest-accounts')
export const undoRosterImport = defineJob<{ contestId: string; importId: string }>('judge.undo-roster-import')

/** Belongs in the transaction that deletes a contest: its accounts are retired, and their usernames freed. */
export function dropAccountsOf({ jobs }: Pick<JudgeContext, 'jobs'>, tx: AnyTx, contestId: string): Promise<void> {
  return jobs.enqueue(tx, dropAccounts, { contestId })
}
