import type { Sql } from '../../../platform/db/database.ts'
import type { JudgeTables } from '../tables.ts'
import type { CheckRow, PartRow, TemplateRow } from './tables.ts'

type Db = Sql<JudgeTables>

export function findCheck(db: Db, by: 'id' | 'subject_id', id: string): Promise<CheckRow | undefined> {
  return db.selectFrom('similarity_checks').selectAll().where(by, '=', id).executeTakeFirst()
}

export async function retireEndedCheck(db: Db, subjectId: string): Promise<void> {
  const checks = db.updateTable('similarity_checks').set({ subject_id: null }).where('subject_id', '=', subjectId)
  await checks.where('status', '<>', 'running').execute()
}

/** False while its subject has another. */
export async function insertCheckIfFree(db: Db, row: CheckRow): Promise<boolean> {
  const insert = db.insertInto('similarity_checks').values(row)
  const inserted = await insert
    .onConflict((c) => c.doNothing())
    .returning('id')
    .executeTakeFirst()
  return inserted !== undefined
}

export async function updateCheck(
  db: Db,
  id: string,
  whileStatus: CheckRow['status'],
  changes: Partial<CheckRow>,
): Promise<void> {
  await db
    .updateTable('similarity_checks')
    .set(changes)
    .where('id', '=', id)
    .where('status', '=', whileStatus)
    .execute()
}

export async function insertParts(db: Db, rows: PartRow[]): Promise<void> {
  if (rows.length > 0) await db.insertInto('similarity_parts').values(rows).execute()
}

export function selectParts(db: Db, checkId: string): Promise<Omit<PartRow, 'ignored'>[]> {
  return db
    .selectFrom('similarity_parts')
    .select(['check_id', 'placed_id', 'position', 'compared_count', 'pair_count', 'is_cut'])
    .where('check_id', '=', checkId)
    .orderBy('position')
    .execute()
}

export async function findIgnoredPrints(db: Db, check_id: string, placed_id: string): Promise<number[]> {
  const parts = db.selectFrom('similarity_parts').select('ignored')
  const part = await parts.where((eb) => eb.and({ check_id, placed_id })).executeTakeFirst()
  return part ? JSON.parse(part.ignored) : []
}

/** False if it was done already. */
export async function finishPart(db: Db, { check_id, placed_id, ...result }: PartRow): Promise<boolean> {
  const finished = await db
    .updateTable('similarity_parts')
    .set(result)
    .where((eb) => eb.and({ check_id, placed_id }))
    .where('compared_count', 'is', null)
    .returning('placed_id')
    .executeTakeFirst()
  return finished !== undefined
}

/** Those that were replaced or are too old. */
export async function selectSpentCheckIds(db: Db, startedBefore: number, limit: number): Promise<string[]> {
  const checks = db.selectFrom('similarity_checks').select('id').limit(limit)
  const rows = await checks.where((eb) => eb('subject_id', 'is', null).or('started_at', '<', startedBefore)).execute()
  return rows.map(({ id }) => id)
}

export async function deleteCheck(db: Db, id: string): Promise<void> {
  await db.deleteFrom('similarity_checks').where('id', '=', id).execute()
}

export async function findTemplates(db: Db, placedId: string): Promise<{ language: string; source: string }[]> {
  const templates = db.selectFrom('similarity_templates').select('templates')
  const row = await templates.where('placed_id', '=', placedId).executeTakeFirst()
  return row ? JSON.parse(row.templates) : []
}

export async function findTemplateLanguages(db: Db, placedIds: string[]): Promise<Map<string, string[]>> {
  if (placedIds.length === 0) return new Map()
  const templates = db.selectFrom('similarity_templates').select(['placed_id', 'languages'])
  const rows = await templates.where('placed_id', 'in', placedIds).execute()
  return new Map(rows.map((row) => [row.placed_id, JSON.parse(row.languages)]))
}

export async function upsertTemplates(db: Db, row: TemplateRow): Promise<void> {
  const { languages, templates } = row
  await db
    .insertInto('similarity_templates')
    .values(row)
    .onConflict((c) => c.column('placed_id').doUpdateSet({ languages, templates }))
    .execute()
}
