import type { Sql } from '../../../platform/db/database.ts'
import { prepared } from '../../../platform/db/prepared.ts'
import type { AccountTables, BindingRow, BindingRuleRow } from '../tables.ts'

type Db = Sql<AccountTables>

/** Each rule, and the column that it fills. */
export const BOUND_BY = [
  ['by_address', 'address'],
  ['by_device', 'device_hash'],
  ['by_login', 'login_id'],
] as const
export type BoundColumn = (typeof BOUND_BY)[number][1]

export type RuledBinding = BindingRow & BindingRuleRow

const ruledBinding = prepared((db: Db, $: { userId: string; confinement: string }) =>
  db
    .selectFrom(['bindings', 'binding_rules'])
    .selectAll()
    .where('user_id', '=', $.userId)
    .where('confinement', '=', $.confinement),
)

export async function findRuledBinding(db: Db, userId: string, confinement: string): Promise<RuledBinding | undefined> {
  return (await ruledBinding(db, { userId, confinement }))[0]
}

/** False when it is bound to something else. */
export async function bindIfFree(db: Db, userId: string, column: BoundColumn, value: string): Promise<boolean> {
  const result = await db
    .updateTable('bindings')
    .set({ [column]: value })
    .where('user_id', '=', userId)
    .where((eb) => eb.or([eb(column, 'is', null), eb(column, '=', value)]))
    .executeTakeFirst()
  return result.numUpdatedRows > 0
}

export async function insertBindings(db: Db, userIds: string[]): Promise<void> {
  const rows = userIds.map((user_id) => ({ user_id }))
  if (rows.length > 0) await db.insertInto('bindings').values(rows).execute()
}

export function findBindings(db: Db, userIds: string[]): Promise<BindingRow[]> {
  return db.selectFrom('bindings').selectAll().where('user_id', 'in', userIds).execute()
}

export async function clearBindings(db: Db, userIds: string[]): Promise<void> {
  const unbound = { address: null, device_hash: null, login_id: null }
  await db.updateTable('bindings').set(unbound).where('user_id', 'in', userIds).execute()
}

export async function clearColumn(db: Db, confinement: string, column: BoundColumn): Promise<void> {
  const confined = db
    .selectFrom('users')
    .select('id')
    .where((eb) => eb.or({ confinement, confined_to: confinement }))
  await db
    .updateTable('bindings')
    .set({ [column]: null })
    .where('user_id', 'in', confined)
    .where(column, 'is not', null)
    .execute()
}

export function findRule(db: Db, confinement: string): Promise<BindingRuleRow | undefined> {
  return db.selectFrom('binding_rules').selectAll().where('confinement', '=', confinement).executeTakeFirst()
}

export async function putRule(db: Db, row: BindingRuleRow): Promise<void> {
  await db
    .insertInto('binding_rules')
    .values(row)
    .onConflict((c) => c.column('confinement').doUpdateSet(row))
    .execute()
}

export async function deleteRule(db: Db, confinement: string): Promise<void> {
  await db.deleteFrom('binding_rules').where('confinement', '=', confinement).execute()
}
