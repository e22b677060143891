import type { SchoolDetails } from '../../../contracts/accounts.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { AccountsContext } from '../context.ts'
import type { User } from '../principal.ts'
import { findUser } from '../users/store.ts'
import { loadSchoolDetails, putSchoolDetails } from './store.ts'

export async function readDetails({ db }: AccountsContext, userId: string): Promise<SchoolDetails> {
  return (await loadSchoolDetails(db.primary, [userId]))(userId)
}

export async function changeDetails(
  { db, audit }: AccountsContext,
  actor: User,
  userId: string,
  details: SchoolDetails,
): Promise<SchoolDetails> {
  await db.transaction(async (tx) => {
    const row = await findUser(tx, 'id', userId)
    if (!row) throw new Refusal('user_not_found')
    await putSchoolDetails(tx, userId, details)
    if (actor.id !== userId) await audit.record(tx, actor, 'site.change_details', `@${row.username}`)
  })
  return details
}
