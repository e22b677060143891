import type { RejudgeOutcome } from '../../../contracts/judge/rejudges.ts'
import type { Sql } from '../../../platform/db/database.ts'
import type { JudgingRow, SubmissionRow } from '../submissions/tables.ts'
import type { JudgeTables } from '../tables.ts'
import type { RejudgeItemRow, RejudgeRow, RejudgeTallyRow } from './tables.ts'

type Db = Sql<JudgeTables>

export async function insertRejudge(db: Db, row: RejudgeRow): Promise<void> {
  await db.insertInto('rejudges').values(row).execute()
}

/** Never a contest's. */
export function findRejudge(db: Db, id: string): Promise<RejudgeRow | undefined> {
  return db.selectFrom('rejudges').selectAll().where('id', '=', id).where('contest_id', 'is', null).executeTakeFirst()
}

interface RejudgeListing {
  problemId: string | undefined
  ownerId: string | undefined
  /** Null for those of no assignment. */
  assignmentId: string | null
  before: string | undefined
  limit: number
}

/** Newest first. */
export function selectRejudges(db: Db, listing: RejudgeListing): Promise<RejudgeRow[]> {
  const { problemId, ownerId, assignmentId, before, limit } = listing
  let query = db.selectFrom('rejudges').selectAll().where('contest_id', 'is', null).orderBy('id', 'desc').limit(limit)
  query = query.where('assignment_id', assignmentId ? '=' : 'is', assignmentId)
  if (problemId) query = query.where('problem_id', '=', problemId)
  if (ownerId)
    query = query.where('problem_id', 'in', db.selectFrom('problems').select('id').where('owner_id', '=', ownerId))
  if (before) query = query.where('id', '<', before)
  return query.execute()
}

/** Locks the rejudge and returns it as it is, unless it was cancelled. */
export function holdRejudge(db: Db, id: string): Promise<RejudgeRow | undefined> {
  const hold = db.updateTable('rejudges').set({ cancelled_at: null }).where('id', '=', id)
  return hold.where('cancelled_at', 'is', null).returningAll().executeTakeFirst()
}

export async function updateRejudge(db: Db, id: string, change: Partial<RejudgeRow>): Promise<void> {
  await db.updateTable('rejudges').set(change).where('id', '=', id).execute()
}

/** By submission: the number of its newest judging, and its problem's version now. */
export async function selectLatest(db: Db, ids: string[]): Promise<Map<string, { number: number; version: number }>> {
  const rows = await db
    .selectFrom('submissions')
    .innerJoin('problems', 'problems.id', 'submissions.problem_id')
    .innerJoin('judgings', 'judgings.submission_id', 'submissions.id')
    .select((eb) => ['submissions.id', 'problems.version', eb.fn.max('judgings.number').as('number')])
    .where('submissions.id', 'in', ids)
    .groupBy(['submissions.id', 'problems.version'])
    .execute()
  return new Map(rows.map((row) => [row.id, row]))
}

export async function insertItem(db: Db, row: RejudgeItemRow): Promise<void> {
  await db.insertInto('rejudge_items').values(row).execute()
}

export function findItem(db: Db, judgingId: string): Promise<RejudgeItemRow | undefined> {
  return db.selectFrom('rejudge_items').selectAll().where('judging_id', '=', judgingId).executeTakeFirst()
}

export async function setOutcome(db: Db, judgingId: string, outcome: RejudgeOutcome): Promise<void> {
  await db.updateTable('rejudge_items').set({ outcome }).where('judging_id', '=', judgingId).execute()
}

/** Their items go with them, and their jobs find nothing to do. Returns how many there were. */
export async function deletePendingJudgings(db: Db, rejudgeId: string): Promise<number> {
  const items = db.selectFrom('rejudge_items').select('judging_id').where('rejudge_id', '=', rejudgeId)
  const result = await db
    .deleteFrom('judgings')
    .where('id', 'in', items.where('outcome', '=', 'pending'))
    .where('status', '!=', 'done')
    .executeTakeFirst()
  return Number(result.numDeletedRows)
}

export type ListedItem = RejudgeItemRow &
  Pick<SubmissionRow, 'problem_id' | 'author_id' | 'language'> &
  Pick<JudgingRow, 'number' | 'verdict' | 'score'>

/** Oldest submission first. */
export function selectItems(
  db: Db,
  rejudgeId: string,
  { outcome, after = '', limit }: { outcome: RejudgeOutcome | undefined; after: string | undefined; limit: number },
): Promise<ListedItem[]> {
  const query = db
    .selectFrom('rejudge_items as items')
    .innerJoin('judgings', 'judgings.id', 'items.judging_id')
    .innerJoin('submissions', 'submissions.id', 'items.submission_id')
    .selectAll('items')
    .select(['problem_id', 'author_id', 'language', 'judgings.number', 'judgings.verdict', 'judgings.score'])
    .where('rejudge_id', '=', rejudgeId)
    .where('items.submission_id', '>', after)
    .orderBy('items.submission_id')
    .limit(limit)
  return (outcome ? query.where('outcome', '=', outcome) : query).execute()
}

export async function addToTally(db: Db, row: RejudgeTallyRow): Promise<void> {
  await db
    .insertInto('rejudge_tallies')
    .values(row)
    .onConflict((c) =>
      c
        .columns(['rejudge_id', 'outcome', 'verdict_before', 'verdict_after'])
        .doUpdateSet((eb) => ({ count: eb('rejudge_tallies.count', '+', row.count) })),
    )
    .execute()
}

/** Largest first. */
export async function selectTallies(db: Db, rejudgeIds: string[]): Promise<RejudgeTallyRow[]> {
  if (rejudgeIds.length === 0) return []
  const tallies = db.selectFrom('rejudge_tallies').selectAll().where('rejudge_id', 'in', rejudgeIds)
  return tallies.orderBy('count', 'desc').orderBy('verdict_before').orderBy('verdict_after').execute()
}
