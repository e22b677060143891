import { sql } from 'kysely'
import type { ImportOutcome } from '../../../contracts/links/import-fields.ts'
import type { ImportState } from '../../../contracts/links/transfer.ts'
import type { Sql } from '../../../platform/db/database.ts'
import type { ImportRow, SliceRow, TransferTables } from './tables.ts'

type Db = Sql<TransferTables>

export async function insertImport(db: Db, row: ImportRow): Promise<void> {
  await db.insertInto('link_imports').values(row).execute()
}

export function findImport(db: Db, id: string): Promise<ImportRow | undefined> {
  return db.selectFrom('link_imports').selectAll().where('id', '=', id).executeTakeFirst()
}

export function findImports(db: Db, ownerId: string, before: string | undefined, limit: number): Promise<ImportRow[]> {
  return db
    .selectFrom('link_imports')
    .selectAll()
    .where('owner_id', '=', ownerId)
    .where('id', '<', before ?? '~')
    .orderBy('id', 'desc')
    .limit(limit)
    .execute()
}

export function findDrafts(db: Db, ownerId: string): Promise<ImportRow[]> {
  return db
    .selectFrom('link_imports')
    .selectAll()
    .where('owner_id', '=', ownerId)
    .where('state', '=', 'draft')
    .execute()
}

export function findOutdated(db: Db, nowMs: number): Promise<ImportRow | undefined> {
  return db
    .selectFrom('link_imports')
    .selectAll()
    .where('is_kept', '=', 1)
    .where('kept_until', '<=', nowMs)
    .where('state', 'not in', ['running', 'undoing'])
    .limit(1)
    .executeTakeFirst()
}

/** Undefined unless the import is in one of these states and, where given, at that slice and kept at that time. */
export function updateImport(
  db: Db,
  { id, states, slice, keptAt = -1 }: { id: string; states: ImportState[]; slice?: number; keptAt?: number },
  update: Partial<ImportRow>,
): Promise<ImportRow | undefined> {
  return db
    .updateTable('link_imports')
    .set(update)
    .where('id', '=', id)
    .where('state', 'in', states)
    .where('kept_until', '>', keptAt)
    .$if(slice !== undefined, (query) => query.where('next_slice', '=', slice ?? 0))
    .returningAll()
    .executeTakeFirst()
}

export async function deleteImport(db: Db, id: string): Promise<void> {
  await db.deleteFrom('link_imports').where('id', '=', id).execute()
}

async function sumOf(db: Db, ownerId: string, term: string): Promise<number> {
  const { total } = await db
    .selectFrom('link_imports')
    .select(sql<number | null>`sum(${sql.raw(term)})`.as('total'))
    .where('owner_id', '=', ownerId)
    .where('state', 'not in', ['draft', 'undone'])
    .executeTakeFirstOrThrow()
  return Number(total)
}

export function sumImportedClicks(db: Db, ownerId: string): Promise<number> {
  return sumOf(db, ownerId, 'imported_clicks')
}

/** An import that is still running counts with all its rows. */
export function sumImportedLinks(db: Db, ownerId: string): Promise<number> {
  return sumOf(db, ownerId, "case when state = 'running' then row_count else imported + changed end")
}

export async function insertSlices(db: Db, rows: SliceRow[]): Promise<void> {
  await db.insertInto('link_import_slices').values(rows).execute()
}

/** The first slice from this position on; with an outcome, the first that has such a row. */
export function findSlice(db: Db, id: string, from: number, outcome?: ImportOutcome): Promise<SliceRow | undefined> {
  return db
    .selectFrom('link_import_slices')
    .selectAll()
    .where('import_id', '=', id)
    .where('position', '>=', from)
    .$if(outcome !== undefined, (query) => query.where(outcome ?? 'skipped', '>', 0))
    .orderBy('position')
    .limit(1)
    .executeTakeFirst()
}

export async function updateSlice(db: Db, id: string, position: number, update: Partial<SliceRow>): Promise<void> {
  await db
    .updateTable('link_import_slices')
    .set(update)
    .where('import_id', '=', id)
    .where('position', '=', position)
    .execute()
}

export async function deleteSlicesBelow(db: Db, id: string, position: number): Promise<void> {
  await db.deleteFrom('link_import_slices').where('import_id', '=', id).where('position', '<', position).execute()
}
