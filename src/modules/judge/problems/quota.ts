import { Refusal } from '../../../contracts/errors.ts'
import type { Sql } from '../../../platform/db/database.ts'
import type { JudgeContext } from '../context.ts'
import type { JudgeTables } from '../tables.ts'
import { addUsedBytes, readUsedBytes } from './store.ts'

const GIB = 1024 ** 3
export const OWNER_QUOTA_BYTES = 20 * GIB

/** Only spares storing the files. `chargeQuota` decides. */
export async function requireRoom({ db }: JudgeContext, ownerId: string | null, bytes: number): Promise<void> {
  if (ownerId !== null) requireWithinQuota((await readUsedBytes(db.primary, ownerId)) + bytes)
}

/** Giving bytes back is never refused. A problem with no owner has no quota. */
export async function chargeQuota(tx: Sql<JudgeTables>, ownerId: string | null, bytes: number): Promise<void> {
  if (ownerId === null || bytes === 0) return
  const usedBytes = await addUsedBytes(tx, ownerId, bytes)
  if (bytes > 0) requireWithinQuota(usedBytes)
}

function requireWithinQuota(bytes: number): void {
  if (bytes <= OWNER_QUOTA_BYTES) return
  throw new Refusal('problem_quota_exceeded', `One account's problems may hold ${OWNER_QUOTA_BYTES / GIB} GiB`)
}
