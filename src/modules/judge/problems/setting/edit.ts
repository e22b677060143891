import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import type { Sql, Tx } from '../../../../platform/db/database.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { requireHeld, requireManaged } from '../access.ts'
import { chargeQuota } from '../quota.ts'
import { deleteFile, insertFiles, updateProblem } from '../store.ts'
import type { ProblemFileRow, ProblemRow } from '../tables.ts'

/** One person's change to a problem. What is read while preparing it is still true if it commits. */
export interface Edit {
  judge: JudgeContext
  user: User
  problem: ProblemRow
}

/** The columns to set, and what the edit adds to the quota or gives back. */
export type Effect = Partial<ProblemRow> & { addedBytes?: number }

export async function beginEdit(judge: JudgeContext, user: User, idOrSlug: string, revision: number): Promise<Edit> {
  const problem = await requireManaged(judge, user, idOrSlug)
  if (problem.revision !== revision) throw new Refusal('problem_changed')
  return { judge, user, problem }
}

/** Of edits that began at one revision, exactly one commits. */
export function commitEdit(
  { judge, user, problem }: Edit,
  apply: (tx: Tx<JudgeTables>, held: ProblemRow) => Promise<Effect>,
): Promise<ProblemRow> {
  return judge.db.transaction(async (tx) => {
    const held = await requireHeld(tx, problem.id)
    if (held.revision !== problem.revision) throw new Refusal('problem_changed')
    const { addedBytes = 0, ...columns } = await apply(tx, held)
    const size_bytes = Math.max(0, held.size_bytes + addedBytes)
    await chargeQuota(tx, held.owner_id, size_bytes - held.size_bytes)
    const revision = held.revision + 1
    // An owner's edits are in the problem's own history.
    if (held.owner_id !== user.id) await judge.audit.record(tx, user, 'judge.problem-edit', held.title)
    judge.log.info({ user_id: user.id, problem_id: held.id, revision }, 'problem edited')
    return updateProblem(tx, held.id, { ...columns, size_bytes, revision })
  })
}

/** Returns the bytes that this adds. */
export async function swapFiles(
  tx: Sql<JudgeTables>,
  gone: ProblemFileRow[],
  added: ProblemFileRow[],
): Promise<number> {
  for (const { id } of gone) await deleteFile(tx, id)
  await insertFiles(tx, added)
  const bytesOf = (files: ProblemFileRow[]): number => files.reduce((sum, file) => sum + file.size_bytes, 0)
  return bytesOf(added) - bytesOf(gone)
}

export function refuse(field: string, code: string, message: string, limit?: number): never {
  throw invalidFields({ field, code, message, ...(limit !== undefined && { limit }) })
}

export function requireAtMost(field: string, count: number, limit: number, things: string): void {
  if (count > limit) refuse(field, 'too_big', `A problem may have at most ${limit} ${things}`, limit)
}
