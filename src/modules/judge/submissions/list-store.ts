import { type RawBuilder, type SqlBool, sql } from 'kysely'
import type { Sql } from '../../../platform/db/database.ts'
import { toldVerdict } from '../courses/working/held-results.ts'
import type { JudgeTables } from '../tables.ts'
import { type ListedSubmission, withJudging } from './store.ts'
import type { SubmissionRow } from './tables.ts'

type Db = Sql<JudgeTables>

/** Those that leave the fewest rows come first. */
const COLUMNS = ['id', 'is_shared', 'assignment_id', 'author_id', 'problem_id', 'verdict', 'language'] as const

export type Criteria = { [Column in (typeof COLUMNS)[number]]?: NonNullable<SubmissionRow[Column]> | undefined }

/** SQLite has no statistics to choose an index by, so only the two narrowest conditions are left fit for one. */
function meets(criteria: Criteria): RawBuilder<SqlBool> {
  const conditions = COLUMNS.filter((column) => criteria[column] !== undefined).map((column, index) => {
    const stored = sql.ref(`submissions.${column}`)
    return sql`${index < 2 ? stored : sql`${stored} || ''`} = ${criteria[column]}`
  })
  return sql`${sql.join([sql`true`, ...conditions], sql` and `)}`
}

export interface Listing {
  before: string | undefined
  limit: number
  /** Also what is withheld, and work for courses. */
  hasPrivate: boolean
  /** A filter on the verdict then matches held results too. */
  knowsHeld: boolean
  exceptProblemIds?: string[]
}

/** Newest first. What is shared is listed only while its problem is public. */
export function selectSubmissions(
  db: Db,
  criteria: Criteria,
  { before, limit, hasPrivate, knowsHeld, exceptProblemIds = [] }: Listing,
): Promise<ListedSubmission[]> {
  let query = withJudging(db).where(meets(criteria)).orderBy('submissions.id', 'desc').limit(limit)
  if (criteria.is_shared) query = query.where(isOfPublicProblem)
  if (exceptProblemIds.length > 0) query = query.where('submissions.problem_id', 'not in', exceptProblemIds)
  if (!hasPrivate) query = query.where('is_withheld', '=', 0).where('submissions.assignment_id', 'is', null)
  if (criteria.verdict && !knowsHeld) query = query.where(toldVerdict, 'is not', null)
  if (before !== undefined) query = query.where('submissions.id', '<', before)
  return query.execute()
}

/**
 * Oldest first, and never one that was sent in a contest, which only its jury rejudges, nor work for an assignment
 * that the criteria do not name. It looks at `limit` rows however many it leaves out, and `nextAfter` is
 * where to go on.
 */
export async function selectMatches(
  db: Db,
  criteria: Criteria,
  after: string,
  limit: number,
): Promise<{ ids: string[]; nextAfter: string | undefined }> {
  const matches = db.selectFrom('submissions').select(['id', 'contest_id', 'assignment_id']).where(meets(criteria))
  const rows = await matches.where('id', '>', after).orderBy('id').limit(limit).execute()
  const own = rows.filter((row) => row.contest_id === null && row.assignment_id === (criteria.assignment_id ?? null))
  return { ids: own.map(({ id }) => id), nextAfter: rows[limit - 1]?.id }
}

export const isOfPublicProblem: RawBuilder<SqlBool> = sql`exists (
  select 1 from problems where problems.id = submissions.problem_id and problems.visibility = 'public'
)`
