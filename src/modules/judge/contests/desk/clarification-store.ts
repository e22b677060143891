import type { SelectQueryBuilder } from 'kysely'
import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import type { Audience } from './audience.ts'
import type { ClarificationRow, ReadMarkRow } from './tables.ts'

type Db = Sql<JudgeTables>
type Selection = SelectQueryBuilder<JudgeTables, 'contest_clarifications', object>

/** Every read for a viewer starts here. */
function readableBy(db: Db, { contestId, isJury, entrantId = '', seesProblems, seesAnswers }: Audience): Selection {
  const all = db.selectFrom('contest_clarifications').where('contest_id', '=', contestId)
  if (isJury) return all
  const forAll = { from_entrant_id: null, to_entrant_id: null, ...(!seesAnswers && { quoted_text: null }) }
  const addressed = all.where((eb) =>
    eb.or([eb('from_entrant_id', '=', entrantId), eb('to_entrant_id', '=', entrantId), eb.and(forAll)]),
  )
  return seesProblems ? addressed : addressed.where('contest_problem_id', 'is', null)
}

const fromJury = (selection: Selection): Selection => selection.where('from_entrant_id', 'is', null)

const unanswered = (selection: Selection): Selection =>
  selection.where('from_entrant_id', 'is not', null).where('answered_at', 'is', null)

async function count(selection: Selection): Promise<number> {
  return Number((await selection.select((eb) => eb.fn.countAll().as('count')).executeTakeFirstOrThrow()).count)
}

export function findReadable(db: Db, audience: Audience, id: string): Promise<ClarificationRow | undefined> {
  return readableBy(db, audience).selectAll().where('id', '=', id).executeTakeFirst()
}

interface Listing {
  isUnanswered: boolean
  problemId?: string | undefined
  /** The position of the previous page's last. */
  beyond?: number | undefined
  limit: number
}

export function selectReadable(db: Db, audience: Audience, listing: Listing): Promise<ClarificationRow[]> {
  const { isUnanswered, problemId, beyond, limit } = listing
  let query = (isUnanswered ? unanswered : fromJury)(readableBy(db, audience))
  if (problemId) query = query.where('contest_problem_id', '=', problemId)
  if (beyond !== undefined) query = query.where('position', isUnanswered ? '>' : '<', beyond)
  return query
    .selectAll()
    .orderBy('position', isUnanswered ? 'asc' : 'desc')
    .limit(limit)
    .execute()
}

export function countUnanswered(db: Db, audience: Audience): Promise<number> {
  return count(unanswered(readableBy(db, audience)))
}

export function countMessagesAfter(db: Db, audience: Audience, position: number): Promise<number> {
  return count(fromJury(readableBy(db, audience)).where('position', '>', position))
}

/** By the id of each of these questions. */
export async function selectAskerIds(db: Db, questionIds: string[]): Promise<Map<string | null, string | null>> {
  if (questionIds.length === 0) return new Map()
  const questions = db.selectFrom('contest_clarifications').select(['id', 'from_entrant_id'])
  return new Map((await questions.where('id', 'in', questionIds).execute()).map((row) => [row.id, row.from_entrant_id]))
}

export async function selectEntrantNames(
  db: Db,
  ids: string[],
): Promise<Map<string | null, { id: string; name: string }>> {
  if (ids.length === 0) return new Map()
  const rows = await db.selectFrom('contest_entrants').select(['id', 'name']).where('id', 'in', ids).execute()
  return new Map(rows.map((row) => [row.id, row]))
}

/** The caller holds the contest. Positions pass every read mark too, since the newest message may have been deleted. */
export async function appendClarification(db: Db, row: Omit<ClarificationRow, 'position'>): Promise<ClarificationRow> {
  let position = 1
  for (const table of ['contest_clarifications', 'contest_read_marks'] as const) {
    const highest = db.selectFrom(table).select((eb) => eb.fn.max('position').as('position'))
    const found = await highest.where('contest_id', '=', row.contest_id).executeTakeFirst()
    position = Math.max(position, (found?.position ?? 0) + 1)
  }
  await db
    .insertInto('contest_clarifications')
    .values({ ...row, position })
    .execute()
  return { ...row, position }
}

export async function markAnswered(db: Db, id: string, answered_at: number): Promise<void> {
  await db.updateTable('contest_clarifications').set({ answered_at }).where('id', '=', id).execute()
}

/** Its questions and what it alone was told. Returns their ids. */
export async function deleteClarificationsOf(db: Db, entrantId: string): Promise<string[]> {
  const deleted = await db
    .deleteFrom('contest_clarifications')
    .where((eb) => eb.or({ from_entrant_id: entrantId, to_entrant_id: entrantId }))
    .returning('id')
    .execute()
  return deleted.map(({ id }) => id)
}

export async function findReadPosition(db: Db, contestId: string, userId: string): Promise<number> {
  const marks = db.selectFrom('contest_read_marks').select('position').where('contest_id', '=', contestId)
  return (await marks.where('user_id', '=', userId).executeTakeFirst())?.position ?? 0
}

/** A mark never moves back. */
export async function raiseReadMark(db: Db, row: ReadMarkRow): Promise<void> {
  await db
    .insertInto('contest_read_marks')
    .values(row)
    .onConflict((c) =>
      c
        .columns(['contest_id', 'user_id'])
        .doUpdateSet({ position: row.position })
        .where('contest_read_marks.position', '<', row.position),
    )
    .execute()
}

export async function selectJuryIds(db: Db, contestId: string): Promise<string[]> {
  const staff = db.selectFrom('contest_staff').select('user_id').where('contest_id', '=', contestId)
  return (await staff.where('role', '!=', 'runner').execute()).map((row) => row.user_id)
}
