import { Refusal } from '../../../../contracts/errors.ts'
import type { Sql, Tx } from '../../../../platform/db/database.ts'
import { hasRole, type User } from '../../../accounts/index.ts'
import { newJoinCode } from '../../rosters/codes.ts'
import type { JudgeTables } from '../../tables.ts'
import { type ChangeDeps, entrantsChanged } from '../changes.ts'
import type { ContestRow } from '../setup/tables.ts'
import { findEntrantOfUser, findStaffRole } from '../store.ts'
import { insertEntrants, insertMembers, requireRoomForEntrants } from './bulk-store.ts'
import { newEntrantRow } from './new-entrants.ts'
import type { EntrantRow } from './tables.ts'

export async function isOnStaff(db: Sql<JudgeTables>, contest: ContestRow, user: User): Promise<boolean> {
  if (hasRole(user, 'admin') || user.id === contest.owner_id) return true
  return (await findStaffRole(db, contest.id, user.id)) !== undefined
}

/** The caller holds the contest, and has checked that the user has no entrant in it. */
export async function enterAlone(
  deps: ChangeDeps,
  tx: Tx<JudgeTables>,
  contest: ContestRow,
  user: User,
  given: Partial<EntrantRow> = {},
): Promise<EntrantRow> {
  if (await isOnStaff(tx, contest, user)) throw new Refusal('entry_by_staff')
  await requireRoomForEntrants(tx, contest.id, 1)
  const row = newEntrantRow(deps, {
    contest_id: contest.id,
    name: user.displayName,
    join_code: newJoinCode(),
    ...given,
  })
  await insertEntrants(tx, [row])
  await insertMembers(tx, [{ contest_id: contest.id, user_id: user.id, entrant_id: row.id }])
  await entrantsChanged(deps, tx, contest.id, [row.id])
  return row
}

/**
 * The user's entrant, which is made now if the contest is public. Refuses with `entry_required` if it is not. The
 * caller holds the contest and has checked its phase.
 */
export async function enterPublicContest(
  deps: ChangeDeps,
  tx: Tx<JudgeTables>,
  contest: ContestRow,
  user: User,
): Promise<EntrantRow> {
  const entrant = await findEntrantOfUser(tx, contest.id, user.id)
  if (entrant) return entrant
  if (contest.entry !== 'public' || user.confinement !== null) throw new Refusal('entry_required')
  return enterAlone(deps, tx, contest, user)
}
