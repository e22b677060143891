import { generatePassword } from '../../src/modules/accounts/index.ts'
import { confinementTo } from '../../src/modules/judge/contests/access.ts'
import { judgeOf, storeEntrant, storeStaff } from './contests.ts'

/**
 * A logged-in account that opens only this contest. It joins `entrant`, or the staff with `role`, or else is an entrant
 * of its own. The entrant's row is beside the client's methods.
 */
export async function contestAccount(server, contest, username, { entrant, role } = {}) {
  const { db, newId } = judgeOf(server)
  const id = newId()
  const { password, hash } = await generatePassword()
  const account = { id, username, displayName: '', passwordHash: hash, isBindable: !role }
  await db.transaction(async (tx) => {
    await server.app.accounts.confinements.create(tx, confinementTo(contest.id), [account])
    const names = { external_id: null, username_key: username.toLowerCase(), search_text: username.toLowerCase() }
    const owner = { contest_id: contest.id, user_id: id }
    await tx
      .insertInto('contest_accounts')
      .values({ ...owner, ...names, sealed_password: '' })
      .execute()
    if (!entrant) return
    await tx
      .insertInto('contest_members')
      .values({ ...owner, entrant_id: entrant.id })
      .execute()
  })
  if (role) await storeStaff(server, contest, { id }, role)
  const joined = role ? undefined : (entrant ?? (await storeEntrant(server, contest, username, { members: [{ id }] })))
  return { ...(await server.logIn(username, password)), entrant: joined }
}

export function rosterForm(content) {
  const form = new FormData()
  form.set('file', new Blob([content]), 'roster')
  return form
}
