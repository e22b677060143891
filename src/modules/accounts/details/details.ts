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
  { db, log }: AccountsContext,
  actor: User,
  userId: string,
  details: SchoolDetails,
): Promise<SchoolDetails> {
  await db.transaction(async (tx) => {
    if (!(await findUser(tx, 'id', userId))) throw new Refusal('user_not_found')
    await putSchoolDetails(tx, userId, details)
  })
  if (actor.id !== userId) log.info({ admin_id: actor.id, user_id: userId }, 'school details changed by an admin')
  return details
}
