import { type RawBuilder, type SqlBool, sql } from 'kysely'
import type { Sql } from '../../../platform/db/database.ts'
import type { JudgeTables } from '../tables.ts'
import { type ListedSubmission, withJudging } from './store.ts'
import type { SubmissionRow } from './tables.ts'

type Db = Sql<JudgeTables>

/** Those that leave the fewest rows come first. */
const COLUMNS = ['id', 'is_shared', 'author_id', 'problem_id', 'verdict', 'language'] as const

export type Criteria = { [Column in (typeof COLUMNS)[number]]?: NonNullable<SubmissionRow[Column]> | undefined }

/** SQLite has no statistics to choose an index by, so only the two narrowest conditions are left fit for one. */
function meets(criteria: Criteria): RawBuilder<SqlBool> {
  const conditions = COLUMNS.filter((column) => criteria[column] !== undefined).map((column, index) => {
    const stored = sql.ref(`submissions.${column}`)
    return sql`${index < 2 ? stored : sql`${stored} || ''`} = ${criteria[column]}`
  })
  return sql`${sql.join([sql`true`, ...conditions], sql` and `)}`
}

/** Newest first. What is shared is listed only while its problem is public. */
export function selectSubmissions(
  db: Db,
  criteria: Criteria,
  { before, limit, hasWithheld }: { before: string | undefined; limit: number; hasWithheld: boolean },
): Promise<ListedSubmission[]> {
  let query = withJudging(db).where(meets(criteria)).orderBy('submissions.id', 'desc').limit(limit)
  if (criteria.is_shared) query = query.where(isOfPublicProblem)
  if (!hasWithheld) query = query.where('is_withheld', '=', 0)
  if (before !== undefined) query = query.where('submissions.id', '<', before)
  return query.execute()
}

/**
 * Oldest first, and never one that was sent in a contest, which only its jury rejudges. It looks at `limit` rows
 * however many it leaves out, and `nextAfter` is where to go on.
 */
export async function selectMatches(
  db: Db,
  criteria: Criteria,
  after: string,
  limit: number,
): Promise<{ ids: string[]; nextAfter: string | undefined }> {
  const matches = db.selectFrom('submissions').select(['id', 'contest_id']).where(meets(criteria))
  const rows = await matches.where('id', '>', after).orderBy('id').limit(limit).execute()
  return { ids: rows.filter((row) => row.contest_id === null).map(({ id }) => id), nextAfter: rows[limit - 1]?.id }
}

export const isOfPublicProblem: RawBuilder<SqlBool> = sql`exists (
  select 1 from problems where problems.id = submissions.problem_id and problems.visibility = 'public'
)`
