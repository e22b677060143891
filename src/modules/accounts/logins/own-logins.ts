import { type Page, type PageQuery, toTime } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { OwnLogin } from '../../../contracts/sign-in.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import type { AccountsContext } from '../context.ts'
import type { Principal } from '../principal.ts'
import type { LoginRow } from '../tables.ts'
import { deleteOwnLogins, listLogins } from './store.ts'

export async function listOwnLogins(
  { db, clock }: AccountsContext,
  { user, credential }: Principal,
  { cursor, limit }: PageQuery,
): Promise<Page<OwnLogin>> {
  const { default: Bowser } = await import('bowser')
  function present({ id, agent, address, created_at, used_at }: LoginRow): OwnLogin {
    const parser = agent ? Bowser.getParser(agent, true) : undefined
    return {
      id,
      browser: (parser?.getBrowserName() || agent?.split('/')[0])?.slice(0, 40) || null,
      system: parser?.getOSName() || null,
      address,
      is_current: id === credential.id,
      created_at: toTime(created_at),
      used_at: toTime(used_at),
    }
  }
  const rows = await listLogins(db.primary, user.id, clock.now(), idCursor(cursor), limit + 1)
  return toPage(rows, limit, (row) => row.id, present)
}

export async function endLogin({ db }: AccountsContext, { user }: Principal, id: string): Promise<void> {
  if ((await db.transaction((tx) => deleteOwnLogins(tx, user.id, '=', id))) === 0)
    throw new Refusal('not_found', 'No such login')
}

export async function endOtherLogins({ db }: AccountsContext, { user, credential }: Principal): Promise<void> {
  await db.transaction((tx) => deleteOwnLogins(tx, user.id, '!=', credential.id))
}
