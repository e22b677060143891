import type { SelectQueryBuilder } from 'kysely'
import type { SubmissionStatus } from '../../../contracts/judge/submissions.ts'
import type { Sql } from '../../../platform/db/database.ts'
import type { JudgeTables } from '../tables.ts'
import type { JudgingRow, SubmissionRow } from './tables.ts'

type Db = Sql<JudgeTables>

/** A submission with the state of its newest judging. */
export type ListedSubmission = SubmissionRow & Pick<JudgingRow, 'status' | 'time_ms' | 'memory_kb'>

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
  row: Pick<JudgingRow, 'id' | 'submission_id' | 'problem_version' | 'created_at'>,
): Promise<void> {
  await db
    .insertInto('judgings')
    .values({ ...row, status: 'queued' })
    .execute()
}

export function findSubmission(db: Db, id: string): Promise<SubmissionRow | undefined> {
  return db.selectFrom('submissions').selectAll().where('id', '=', id).executeTakeFirst()
}

function withJudging(db: Db): SelectQueryBuilder<JudgeTables, 'submissions' | 'judgings', ListedSubmission> {
  return db
    .selectFrom('submissions')
    .innerJoin('judgings', 'judgings.id', 'submissions.judging_id')
    .selectAll('submissions')
    .select(['judgings.status', 'judgings.time_ms', 'judgings.memory_kb'])
}

/** One query, so that the status, the verdict and the details are of one moment. */
export function findJudgedSubmission(
  db: Db,
  id: string,
): Promise<
  (ListedSubmission & Pick<JudgingRow, 'problem_version' | 'backend' | 'details' | 'finished_at'>) | undefined
> {
  return withJudging(db)
    .select(['judgings.problem_version', 'judgings.backend', 'judgings.details', 'judgings.finished_at'])
    .where('submissions.id', '=', id)
    .executeTakeFirst()
}

interface SubmissionFilter {
  authorId: string | undefined
  problemId: string | undefined
  before: string | undefined
  limit: number
}

/** Newest first. */
export function selectSubmissions(db: Db, filter: SubmissionFilter): Promise<ListedSubmission[]> {
  let query = withJudging(db).orderBy('submissions.id', 'desc').limit(filter.limit)
  if (filter.authorId !== undefined) query = query.where('submissions.author_id', '=', filter.authorId)
  if (filter.problemId !== undefined) query = query.where('submissions.problem_id', '=', filter.problemId)
  if (filter.before !== undefined) query = query.where('submissions.id', '<', filter.before)
  return query.execute()
}

export async function selectOwnVerdicts(
  db: Db,
  authorId: string,
  problemIds: string[],
): Promise<Pick<SubmissionRow, 'problem_id' | 'verdict'>[]> {
  if (problemIds.length === 0) return []
  return db
    .selectFrom('submissions')
    .select(['problem_id', 'verdict'])
    .distinct()
    .where('author_id', '=', authorId)
    .where('problem_id', 'in', problemIds)
    .execute()
}

export async function loadSource(db: Db, submissionId: string): Promise<string> {
  const query = db.selectFrom('submission_sources').select('source').where('submission_id', '=', submissionId)
  return (await query.executeTakeFirstOrThrow()).source
}

export type PendingJudging = Pick<JudgingRow, 'submission_id' | 'problem_version'> &
  Pick<SubmissionRow, 'problem_id' | 'language'>

/** Undefined once it is done. */
export function findPendingJudging(db: Db, id: string): Promise<PendingJudging | undefined> {
  return db
    .selectFrom('judgings')
    .innerJoin('submissions', 'submissions.id', 'judgings.submission_id')
    .select(['judgings.submission_id', 'judgings.problem_version', 'submissions.problem_id', 'submissions.language'])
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

/** The first attempt to finish wins. It gets the submission's id, and any other gets undefined. */
export async function finishJudging(
  db: Db,
  id: string,
  result: JudgingResult,
  nowMs: number,
): Promise<string | undefined> {
  const finished = await db
    .updateTable('judgings')
    .set({ ...result, status: 'done', finished_at: nowMs })
    .where('id', '=', id)
    .where('status', '!=', 'done')
    .returning('submission_id')
    .executeTakeFirst()
  return finished?.submission_id
}

/** Locks the submission and returns it as it is, unless a newer judging has taken this one's place. */
export function holdSubmissionOf(db: Db, id: string, judgingId: string): Promise<SubmissionRow | undefined> {
  return db
    .updateTable('submissions')
    .set({ judging_id: judgingId })
    .where('id', '=', id)
    .where('judging_id', '=', judgingId)
    .returningAll()
    .executeTakeFirst()
}

export async function setVerdict(db: Db, id: string, { verdict, score }: JudgingResult): Promise<void> {
  await db.updateTable('submissions').set({ verdict, score }).where('id', '=', id).execute()
}

export async function clearVerdict(db: Db, id: string): Promise<void> {
  await db.updateTable('submissions').set({ verdict: null, score: null }).where('id', '=', id).execute()
}

/** Returns the submission's id, if this is its newest judging and ended in JE. */
export async function reopenFailedJudging(db: Db, id: string): Promise<string | undefined> {
  const noResult = { verdict: null, score: null, time_ms: null, memory_kb: null, backend: null, details: null }
  const reopened = await db
    .updateTable('judgings')
    .set({ ...noResult, status: 'queued', finished_at: null })
    .where('id', '=', id)
    .where('verdict', '=', 'JE')
    .where('id', '=', (eb) =>
      eb.selectFrom('submissions').select('judging_id').whereRef('submissions.id', '=', 'judgings.submission_id'),
    )
    .returning('submission_id')
    .executeTakeFirst()
  return reopened?.submission_id
}
