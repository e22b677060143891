import { type RawBuilder, sql } from 'kysely'
import type { Database, Sql } from '../../../platform/db/database.ts'
import { type ChangeRow, type ChangeTables, UNNUMBERED } from './tables.ts'

type Db = Sql<ChangeTables>

export const PAGE_ROWS = 50

export interface Change {
  revision: number
  names: string[]
}

function toChange({ revision, names }: Omit<ChangeRow, 'id'>): Change {
  return { revision, names: JSON.parse(names) }
}

export async function insertChange(db: Db, id: string, names: string[]): Promise<void> {
  await db
    .insertInto('link_changes')
    .values({ id, revision: UNNUMBERED, names: JSON.stringify(names) })
    .execute()
}

/** One statement, so both parts are of one moment, and a far region pays one round trip. */
export async function readChangesAfter(db: Db, revision: number): Promise<{ swept: number; changes: Change[] }> {
  const page = db
    .selectFrom('link_changes')
    .select(['revision', 'names'])
    .where('revision', '>', revision)
    .orderBy('revision')
    .limit(PAGE_ROWS)
  const rows = await db
    .selectFrom(page.as('page'))
    .select(['revision', 'names'])
    .unionAll(db.selectFrom('link_change_ends').select(['swept as revision', sql.lit('').as('names')]))
    .orderBy('revision')
    .execute()
  return {
    swept: rows.find(({ names }) => names === '')?.revision ?? 0,
    changes: rows.filter(({ names }) => names !== '').map(toChange),
  }
}

/** Numbers a page of changes. The lock on the ends makes revisions commit in their order. */
export function numberChanges(db: Database<ChangeTables>): Promise<void> {
  return db.transaction(async (tx) => {
    const { numbered, nowMs } = await tx
      .insertInto('link_change_ends')
      .values({ id: 1, numbered: 0, swept: 0 })
      .onConflict((c) => c.column('id').doUpdateSet({ id: 1 }))
      .returning(['numbered', db.nowMs.as('nowMs')])
      .executeTakeFirstOrThrow()
    const waiting = tx.selectFrom('link_changes').select('id').where('revision', '=', UNNUMBERED).limit(PAGE_ROWS)
    const ids = (await waiting.execute()).map(({ id }) => id)
    if (ids.length === 0) return
    const first = Math.max(numbered + 1, nowMs)
    const places = ids.map((id, index) => sql`when ${id} then ${sql.lit(index)}`)
    const revision = sql<number>`cast(${first} as bigint) + case id ${sql.join(places, sql` `)} end`
    await tx.updateTable('link_changes').set({ revision }).where('id', 'in', ids).execute()
    await tx
      .updateTable('link_change_ends')
      .set({ numbered: first + ids.length - 1 })
      .execute()
  })
}

export async function findChangesUpTo(db: Db, revision: RawBuilder<number>): Promise<Change[]> {
  const rows = await db
    .selectFrom('link_changes')
    .select(['revision', 'names'])
    .where('revision', '<=', revision)
    .orderBy('revision')
    .limit(PAGE_ROWS)
    .execute()
  return rows.map(toChange)
}

export async function deleteChangesUpTo(db: Db, revision: number): Promise<void> {
  await db.updateTable('link_change_ends').set({ swept: revision }).where('swept', '<', revision).execute()
  await db.deleteFrom('link_changes').where('revision', '<=', revision).execute()
}
