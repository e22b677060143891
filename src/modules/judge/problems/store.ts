import { Refusal } from '../../../contracts/errors.ts'
import type { Sql } from '../../../platform/db/database.ts'
import type { Task } from '../grading/index.ts'
import { PACKAGE_LIMITS } from '../packages/limits.ts'
import type { JudgeTables } from '../tables.ts'
import type { FileSizes, TaskOutline } from './stored-task.ts'
import type { ProblemFileRow, ProblemRow, ProblemVersionRow, StatementRow } from './tables.ts'

type Db = Sql<JudgeTables>

const ROWS_PER_INSERT = 500

/** False when the slug or the import key is taken. Their constraints settle races, so there is no read first. */
export async function insertProblemIfFree(db: Db, row: ProblemRow): Promise<boolean> {
  const insert = db.insertInto('problems').values(row)
  return (
    (await insert
      .onConflict((c) => c.doNothing())
      .returning('id')
      .executeTakeFirst()) !== undefined
  )
}

export async function insertVersion(db: Db, row: ProblemVersionRow): Promise<void> {
  await db.insertInto('problem_versions').values(row).execute()
}

export async function insertStatements(db: Db, rows: StatementRow[]): Promise<void> {
  if (rows.length > 0) await db.insertInto('problem_statements').values(rows).execute()
}

export async function insertFiles(db: Db, rows: ProblemFileRow[]): Promise<void> {
  for (let start = 0; start < rows.length; start += ROWS_PER_INSERT) {
    await db
      .insertInto('problem_files')
      .values(rows.slice(start, start + ROWS_PER_INSERT))
      .execute()
  }
}

export function findProblem(
  db: Db,
  column: 'id' | 'slug' | 'import_key',
  value: string,
): Promise<ProblemRow | undefined> {
  return db.selectFrom('problems').selectAll().where(column, '=', value).executeTakeFirst()
}

export async function findProblems(db: Db, ids: string[]): Promise<ProblemRow[]> {
  return ids.length === 0 ? [] : db.selectFrom('problems').selectAll().where('id', 'in', ids).execute()
}

export async function hasProblems(db: Db): Promise<boolean> {
  return (await db.selectFrom('problems').select('id').limit(1).executeTakeFirst()) !== undefined
}

export function updateProblem(db: Db, id: string, change: Partial<ProblemRow>): Promise<ProblemRow> {
  return db.updateTable('problems').set(change).where('id', '=', id).returningAll().executeTakeFirstOrThrow()
}

/** Holds the row until the transaction ends, so that edits take turns. Undefined if it is gone. */
export function holdProblem(db: Db, id: string): Promise<ProblemRow | undefined> {
  return db
    .updateTable('problems')
    .set((eb) => ({ revision: eb.ref('revision') }))
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirst()
}

export async function deleteProblemRow(db: Db, id: string): Promise<void> {
  await db.deleteFrom('problems').where('id', '=', id).execute()
}

export async function hasSubmissions(db: Db, problemId: string): Promise<boolean> {
  const query = db.selectFrom('submissions').select('id').where('problem_id', '=', problemId).limit(1)
  return (await query.executeTakeFirst()) !== undefined
}

export async function addToCounts(db: Db, id: string, submissions: number, accepted: number): Promise<void> {
  await db
    .updateTable('problems')
    .set((eb) => ({
      submission_count: eb('submission_count', '+', submissions),
      accepted_count: eb('accepted_count', '+', accepted),
    }))
    .where('id', '=', id)
    .execute()
}

export function loadTask(db: Db, problemId: string, version: number): Promise<Task> {
  return loadVersionPart(db, 'task', problemId, version)
}

export function loadOutline(db: Db, problemId: string, version: number): Promise<TaskOutline> {
  return loadVersionPart(db, 'outline', problemId, version)
}

export function loadFileSizes(db: Db, problemId: string, version: number): Promise<FileSizes> {
  return loadVersionPart(db, 'file_sizes', problemId, version)
}

export type VersionSummary = Pick<ProblemVersionRow, 'version' | 'change' | 'author_id' | 'outline' | 'created_at'>

/** Newest first. */
export function selectVersions(db: Db, problemId: string, below: number, limit: number): Promise<VersionSummary[]> {
  return db
    .selectFrom('problem_versions')
    .select(['version', 'change', 'author_id', 'outline', 'created_at'])
    .where('problem_id', '=', problemId)
    .where('version', '<', below)
    .orderBy('version', 'desc')
    .limit(limit)
    .execute()
}

async function loadVersionPart<Part>(
  db: Db,
  column: 'task' | 'outline' | 'file_sizes',
  id: string,
  version: number,
): Promise<Part> {
  const row = await db
    .selectFrom('problem_versions')
    .select(column)
    .where('problem_id', '=', id)
    .where('version', '=', version)
    .executeTakeFirst()
  // Versions go only with their problem, which may have been deleted since it was read.
  if (!row) throw new Refusal('problem_not_found')
  return JSON.parse(row[column])
}

export async function readUsedBytes(db: Db, ownerId: string): Promise<number> {
  const query = db.selectFrom('problem_quotas').select('used_bytes').where('owner_id', '=', ownerId)
  return (await query.executeTakeFirst())?.used_bytes ?? 0
}

/** Returns the new total, which counts every transaction that added before this one. */
export async function addUsedBytes(db: Db, ownerId: string, bytes: number): Promise<number> {
  const row = await db
    .insertInto('problem_quotas')
    .values({ owner_id: ownerId, used_bytes: bytes })
    .onConflict((c) =>
      c.column('owner_id').doUpdateSet((eb) => ({ used_bytes: eb('problem_quotas.used_bytes', '+', bytes) })),
    )
    .returning('used_bytes')
    .executeTakeFirstOrThrow()
  return row.used_bytes
}

export function selectStatements(db: Db, problemId: string): Promise<StatementRow[]> {
  return db
    .selectFrom('problem_statements')
    .selectAll()
    .where('problem_id', '=', problemId)
    .orderBy('position')
    .execute()
}

export async function deleteStatement(db: Db, id: string): Promise<void> {
  await db.deleteFrom('problem_statements').where('id', '=', id).execute()
}

export async function deleteFile(db: Db, id: string): Promise<void> {
  await db.deleteFrom('problem_files').where('id', '=', id).execute()
}

export function selectFiles(
  db: Db,
  problemId: string,
  kind: ProblemFileRow['kind'],
  { after = '', limit = PACKAGE_LIMITS.entries }: { after?: string | undefined; limit?: number } = {},
): Promise<ProblemFileRow[]> {
  return db
    .selectFrom('problem_files')
    .selectAll()
    .where('problem_id', '=', problemId)
    .where('kind', '=', kind)
    .where('id', '>', after)
    .orderBy('id')
    .limit(limit)
    .execute()
}

export function findFile(
  db: Db,
  problemId: string,
  id: string,
  kinds: ProblemFileRow['kind'][],
): Promise<ProblemFileRow | undefined> {
  return db
    .selectFrom('problem_files')
    .selectAll()
    .where('id', '=', id)
    .where('problem_id', '=', problemId)
    .where('kind', 'in', kinds)
    .executeTakeFirst()
}
