import { type Selectable, sql } from 'kysely'
import type { Sql } from '../../../../platform/db/database.ts'
import type { ProblemRow } from '../../problems/tables.ts'
import type { JudgeTables } from '../../tables.ts'

type Db = Sql<JudgeTables>

export type Place = Selectable<JudgeTables['contest_problems']>

export function selectPlaces(db: Db, contestId: string): Promise<Place[]> {
  return db.selectFrom('contest_problems').selectAll().where('contest_id', '=', contestId).orderBy('position').execute()
}

export async function selectTriedPlaceIds(db: Db, contestId: string): Promise<Set<string>> {
  const rows = await db
    .selectFrom('contest_problems as placed')
    .select('id')
    .where('contest_id', '=', contestId)
    .where((eb) =>
      eb.exists(
        eb.selectFrom('contest_runs as run').select('run.id').whereRef('run.contest_problem_id', '=', 'placed.id'),
      ),
    )
    .execute()
  return new Set(rows.map(({ id }) => id))
}

/** Makes `places` the contest's only ones. The labels are set aside first, so that two of them can be swapped. */
export async function replacePlaces(db: Db, contestId: string, places: Place[], goneIds: string[]): Promise<void> {
  if (goneIds.length > 0) await db.deleteFrom('contest_problems').where('id', 'in', goneIds).execute()
  if (places.length === 0) return
  await db.updateTable('contest_problems').set({ label: sql`'~' || id` }).where('contest_id', '=', contestId).execute()
  await db
    .insertInto('contest_problems')
    .values(places)
    .onConflict((c) =>
      c.column('id').doUpdateSet((eb) => ({
        position: eb.ref('excluded.position'),
        label: eb.ref('excluded.label'),
        color: eb.ref('excluded.color'),
        weight: eb.ref('excluded.weight'),
      })),
    )
    .execute()
}

export async function selectClarificationIds(db: Db, placeIds: string[]): Promise<string[]> {
  if (placeIds.length === 0) return []
  const rows = await db
    .selectFrom('contest_clarifications')
    .select('id')
    .where('contest_problem_id', 'in', placeIds)
    .execute()
  return rows.map(({ id }) => id)
}

export async function setAllWeights(db: Db, contestId: string, weight: number): Promise<void> {
  await db.updateTable('contest_problems').set({ weight }).where('contest_id', '=', contestId).execute()
}

export async function isPlacedInContest(db: Db, problemId: string): Promise<boolean> {
  const query = db.selectFrom('contest_problems').select('id').where('problem_id', '=', problemId).limit(1)
  return (await query.executeTakeFirst()) !== undefined
}

/** A draft counts whatever its times, since it may yet be given new ones. */
export async function isKeptForUnfinishedContest(db: Db, problemId: string, nowMs: number): Promise<boolean> {
  const query = db
    .selectFrom('contest_problems as placed')
    .innerJoin('contests', 'contests.id', 'placed.contest_id')
    .select('placed.id')
    .where('problem_id', '=', problemId)
    .where('is_borrowed', '=', 0)
    .where((eb) => eb.or([eb('ends_at', '>', nowMs), eb('is_published', '=', 0)]))
  return (await query.limit(1).executeTakeFirst()) !== undefined
}

/**
 * For a public problem that is being hidden, perhaps to rework it for an exam: the contests that have ended lose it as
 * if they had borrowed it, and keep the title that it has now.
 */
export async function recallFromEndedContests(
  db: Db,
  { id, title }: Pick<ProblemRow, 'id' | 'title'>,
  nowMs: number,
): Promise<void> {
  const ended = db.selectFrom('contests').select('id').where('is_published', '=', 1).where('ends_at', '<=', nowMs)
  const recall = db.updateTable('contest_problems').set({ is_borrowed: 1, title })
  await recall.where('problem_id', '=', id).where('contest_id', 'in', ended).execute()
}
