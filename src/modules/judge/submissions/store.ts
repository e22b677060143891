import { type SelectQueryBuilder, sql } from 'kysely'
import type { SubmissionStatus } from '../../../contracts/judge/submissions.ts'
import type { Sql } from '../../../platform/db/database.ts'
import { isResultHeld, toldVerdict } from '../courses/working/held-results.ts'
import type { JudgeTables } from '../tables.ts'
import type { JudgingRow, SubmissionRow } from './tables.ts'

type Db = Sql<JudgeTables>

/** A submission with the state of the judging that counts. */
export type ListedSubmission = SubmissionRow &
  Pick<JudgingRow, 'status' | 'time_ms' | 'memory_kb'> & { awaited_id: string | null; is_result_held: number }

export type ListedJudging = Omit<JudgingRow, 'submission_id' | 'backend' | 'is_held' | 'created_at'>

export type JudgingResult = Pick<JudgingRow, 'time_ms' | 'memory_kb' | 'backend' | 'details'> & {
  verdict: NonNullable<JudgingRow['verdict']>
  score: number
}

export async function insertSubmission(db: Db, row: SubmissionRow, source: string): Promise<void> {
  await db.insertInto('submissions').values(row).execute()
  await db.insertInto('submission_sources').values({ submission_id: row.id, source }).execute()
}

export async function insertJudging(
  db: Db,
  row: Pick<JudgingRow, 'id' | 'submission_id' | 'number' | 'problem_version' | 'created_at'>,
  isHeld = false,
): Promise<void> {
  await db
    .insertInto('judgings')
    .values({ ...row, status: 'queued', is_held: isHeld ? 1 : 0 })
    .execute()
}

export function findSubmission(db: Db, id: string): Promise<SubmissionRow | undefined> {
  return db.selectFrom('submissions').selectAll().where('id', '=', id).executeTakeFirst()
}

export function withJudging(db: Db): SelectQueryBuilder<JudgeTables, 'submissions' | 'judgings', ListedSubmission> {
  return db
    .selectFrom('submissions')
    .innerJoin('judgings', 'judgings.id', 'submissions.judging_id')
    .selectAll('submissions')
    .select(['judgings.status', 'judgings.time_ms', 'judgings.memory_kb'])
    .select(sql<number>`case when ${isResultHeld} then 1 else 0 end`.as('is_result_held'))
    .select((eb) =>
      eb
        .selectFrom('judgings as later')
        .select('later.id')
        .whereRef('later.submission_id', '=', 'submissions.id')
        .whereRef('later.number', '>', 'judgings.number')
        .where('later.status', '!=', 'done')
        .where('later.is_held', '=', 0)
        .limit(1)
        .as('awaited_id'),
    )
}

export type JudgedSubmission = ListedSubmission &
  Pick<JudgingRow, 'problem_version' | 'backend' | 'details' | 'finished_at'>

/** One query, so that the status, the verdict and the details are of one moment. */
export function findJudgedSubmission(db: Db, id: string): Promise<JudgedSubmission | undefined> {
  return withJudging(db)
    .select(['judgings.problem_version', 'judgings.backend', 'judgings.details', 'judgings.finished_at'])
    .where('submissions.id', '=', id)
    .executeTakeFirst()
}

export async function countUnjudged(db: Db, authorId: string, atMost: number): Promise<number> {
  const unjudged = db.selectFrom('submissions').select('id').where('author_id', '=', authorId)
  return (await unjudged.where('verdict', 'is', null).limit(atMost).execute()).length
}

/** Newest first. Only a JE comes with its details, which are large otherwise. */
export function selectJudgings(db: Db, submissionId: string, limit: number): Promise<ListedJudging[]> {
  return db
    .selectFrom('judgings')
    .select(['id', 'number', 'status', 'verdict', 'score', 'time_ms', 'memory_kb', 'problem_version', 'finished_at'])
    .select((eb) => eb.case().when('verdict', '=', 'JE').then(eb.ref('details')).end().as('details'))
    .where('submission_id', '=', submissionId)
    .where('is_held', '=', 0)
    .orderBy('number', 'desc')
    .limit(limit)
    .execute()
}

export async function selectOwnVerdicts(
  db: Db,
  authorId: string,
  problemIds: string[],
): Promise<Pick<SubmissionRow, 'problem_id' | 'verdict'>[]> {
  if (problemIds.length === 0) return []
  return db
    .selectFrom('submissions')
    .select(['problem_id', toldVerdict.as('verdict')])
    .distinct()
    .where('author_id', '=', authorId)
    .where('problem_id', 'in', problemIds)
    .execute()
}

/** Empty once its author's account is deleted. */
export async function loadSource(db: Db, submissionId: string): Promise<string> {
  const query = db.selectFrom('submission_sources').select('source').where('submission_id', '=', submissionId)
  return (await query.executeTakeFirst())?.source ?? ''
}

export async function keepWithSource(db: Db, ids: string[]): Promise<string[]> {
  if (ids.length === 0) return []
  const rows = await db
    .selectFrom('submission_sources')
    .select('submission_id')
    .where('submission_id', 'in', ids)
    .execute()
  return rows.map((row) => row.submission_id)
}

export type PendingJudging = Pick<JudgingRow, 'submission_id' | 'number' | 'problem_version' | 'is_held'> &
  Pick<SubmissionRow, 'problem_id' | 'language' | 'contest_id' | 'assignment_id' | 'is_withheld'>

/** Undefined once it is done. */
export function findPendingJudging(db: Db, id: string): Promise<PendingJudging | undefined> {
  return db
    .selectFrom('judgings')
    .innerJoin('submissions', 'submissions.id', 'judgings.submission_id')
    .select(['submission_id', 'number', 'problem_version', 'is_held', 'problem_id', 'language'])
    .select(['contest_id', 'assignment_id', 'is_withheld'])
    .where('judgings.id', '=', id)
    .where('judgings.status', '!=', 'done')
    .executeTakeFirst()
}

export async function setStatusUnlessDone(
  db: Db,
  id: string,
  status: Exclude<SubmissionStatus, 'done'>,
): Promise<void> {
  await db.updateTable('judgings').set({ status }).where('id', '=', id).where('status', '!=', 'done').execute()
}

/** The first attempt to finish wins. Any other gets undefined. */
export function finishJudging(
  db: Db,
  id: string,
  result: JudgingResult,
  nowMs: number,
): Promise<Pick<JudgingRow, 'submission_id' | 'is_held'> | undefined> {
  return db
    .updateTable('judgings')
    .set({ ...result, status: 'done', finished_at: nowMs })
    .where('id', '=', id)
    .where('status', '!=', 'done')
    .returning(['submission_id', 'is_held'])
    .executeTakeFirst()
}

/** Locks the submissions and returns them as they are. */
export function holdSubmissions(db: Db, ids: string[]): Promise<SubmissionRow[]> {
  const hold = db.updateTable('submissions').set((eb) => ({ created_at: eb.ref('created_at') }))
  return hold.where('id', 'in', ids).returningAll().execute()
}

/** The newest with a true verdict, or else the newest JE, or else the first. */
export function findCountingJudging(
  db: Db,
  submissionId: string,
): Promise<Pick<JudgingRow, 'id' | 'verdict' | 'score'>> {
  return db
    .selectFrom('judgings')
    .select(['id', 'verdict', 'score'])
    .where('submission_id', '=', submissionId)
    .where('is_held', '=', 0)
    .orderBy(sql`case when verdict is null then 2 when verdict = 'JE' then 1 else 0 end`)
    .orderBy(sql`case when verdict is null then number else -number end`)
    .limit(1)
    .executeTakeFirstOrThrow()
}

export async function updateSubmission(
  db: Db,
  id: string,
  change: Partial<Pick<SubmissionRow, 'judging_id' | 'verdict' | 'score' | 'is_shared'>>,
): Promise<void> {
  await db.updateTable('submissions').set(change).where('id', '=', id).execute()
}

/** Returns the submission's id, if the judging ended in JE, is not held, and no newer one has a true verdict. */
export async function reopenFailedJudging(db: Db, id: string): Promise<string | undefined> {
  const noResult = { verdict: null, score: null, time_ms: null, memory_kb: null, backend: null, details: null }
  const reopened = await db
    .updateTable('judgings')
    .set({ ...noResult, status: 'queued', finished_at: null })
    .where('id', '=', id)
    .where('verdict', '=', 'JE')
    .where('is_held', '=', 0)
    .where(({ not, exists, selectFrom }) =>
      not(
        exists(
          selectFrom('judgings as newer')
            .select('newer.id')
            .whereRef('newer.submission_id', '=', 'judgings.submission_id')
            .whereRef('newer.number', '>', 'judgings.number')
            .where('newer.verdict', '!=', 'JE')
            .where('newer.is_held', '=', 0),
        ),
      ),
    )
    .returning('submission_id')
    .executeTakeFirst()
  return reopened?.submission_id
}
