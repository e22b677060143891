import type { Sql } from '../../../platform/db/database.ts'
import type { RunRow, RunTables } from './tables.ts'

type Db = Sql<RunTables>

/** False while the author has another run that is not done. A unique index settles races. */
export async function insertRunIfIdle(db: Db, row: RunRow): Promise<boolean> {
  const inserted = await db
    .insertInto('runs')
    .values(row)
    .onConflict((c) => c.doNothing())
    .returning('id')
    .executeTakeFirst()
  return inserted !== undefined
}

export function findRun(db: Db, id: string): Promise<RunRow | undefined> {
  return db.selectFrom('runs').selectAll().where('id', '=', id).executeTakeFirst()
}

/** Nothing changes a run that is done. False if it is, or if it is gone. */
export async function updateRunUnlessDone(db: Db, id: string, change: Partial<RunRow>): Promise<boolean> {
  const update = db.updateTable('runs').set(change).where('id', '=', id).where('status', '!=', 'done')
  return (await update.executeTakeFirst()).numUpdatedRows > 0
}

/** Deletes the author's unfinished run, unless it is in one of these languages. */
export async function deleteStrandedRun(db: Db, authorId: string, workingLanguages: string[]): Promise<void> {
  await db
    .deleteFrom('runs')
    .where('author_id', '=', authorId)
    .where('status', '!=', 'done')
    .$if(workingLanguages.length > 0, (query) => query.where('language', 'not in', workingLanguages))
    .execute()
}

export async function keepNewestRuns(db: Db, authorId: string, count: number): Promise<void> {
  const newest = db.selectFrom('runs').select('id').where('author_id', '=', authorId).orderBy('id', 'desc').limit(count)
  await db
    .deleteFrom('runs')
    .where('author_id', '=', authorId)
    .where('status', '=', 'done')
    .where('id', 'not in', newest)
    .execute()
}

export async function deleteRunsBefore(db: Db, beforeMs: number, limit: number): Promise<number> {
  const old = db.selectFrom('runs').select('id').where('created_at', '<', beforeMs).limit(limit)
  return Number((await db.deleteFrom('runs').where('id', 'in', old).executeTakeFirst()).numDeletedRows)
}
