import type { Sql } from '../../../platform/db/database.ts'
import type { AccountTables } from '../tables.ts'

type Db = Sql<AccountTables>

export const OLD_KEY_NAME = 'leverage'

export async function findSealedKey(db: Db): Promise<string | undefined> {
  const keys = db.selectFrom('old_password_keys').select('sealed')
  return (await keys.where('name', '=', OLD_KEY_NAME).executeTakeFirst())?.sealed
}

export async function putSealedKey(db: Db, sealed: string): Promise<void> {
  await db
    .insertInto('old_password_keys')
    .values({ name: OLD_KEY_NAME, sealed })
    .onConflict((c) => c.column('name').doUpdateSet({ sealed }))
    .execute()
}
