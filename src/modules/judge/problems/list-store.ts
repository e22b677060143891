import type { Expression, ExpressionBuilder, SqlBool } from 'kysely'
import type { DifficultyLevel, ProblemQuery, TagCount } from '../../../contracts/judge/problems.ts'
import type { Sql } from '../../../platform/db/database.ts'
import { contains, foldForSearch } from '../../../platform/db/search.ts'
import { toldVerdict } from '../courses/working/held-results.ts'
import type { JudgeTables } from '../tables.ts'
import type { HiddenProblems } from './access.ts'
import type { ProblemRow } from './tables.ts'

type Db = Sql<JudgeTables>
type Problems = ExpressionBuilder<JudgeTables, 'problems'>

const MAX_LISTED_TAGS = 500
const DIFFICULTIES: Record<DifficultyLevel, number[]> = { easy: [1, 2, 3], medium: [4, 5, 6], hard: [7, 8, 9, 10] }

interface ProblemFilter extends Omit<ProblemQuery, 'cursor'> {
  hidden: HiddenProblems
  viewerId: string | undefined
  after: string | undefined
}

function isListed(eb: Problems, hidden: HiddenProblems): Expression<SqlBool> {
  if (hidden === 'all') return eb.and([])
  const isPublic = eb('visibility', '=', 'public')
  return hidden === 'none' ? isPublic : isPublic.or('owner_id', '=', hidden.ownerId)
}

/** As in `my_status`, a judge's error is no attempt. */
function hasStatus(eb: Problems, status: ProblemQuery['status'], viewerId: string): Expression<SqlBool> {
  const own = eb
    .selectFrom('submissions')
    .select('submissions.id')
    .whereRef('problem_id', '=', 'problems.id')
    .where('author_id', '=', viewerId)
  const isTried = eb.exists(own.where((row) => row.or([row(toldVerdict, 'is', null), row(toldVerdict, '!=', 'JE')])))
  const isSolved = eb.exists(own.where(toldVerdict, '=', 'AC'))
  if (status === 'solved') return isSolved
  return status === 'attempted' ? isTried.and(eb.not(isSolved)) : eb.not(isTried)
}

/** Oldest first, so that a problem keeps its place. */
export function selectProblems(db: Db, filter: ProblemFilter): Promise<ProblemRow[]> {
  const { hidden, q, tag, difficulty, visibility, status, viewerId = '', after, limit } = filter
  let query = db
    .selectFrom('problems')
    .selectAll()
    .where((eb) => isListed(eb, hidden))
  for (const word of q?.match(/\S+/g) ?? []) query = query.where(contains('search_text', word))
  if (tag) {
    const tagged = db.selectFrom('problem_tags').select('problem_id').where('folded', '=', foldForSearch(tag))
    query = query.where('id', 'in', tagged)
  }
  if (visibility) query = query.where('visibility', '=', visibility)
  if (difficulty) query = query.where('difficulty', 'in', DIFFICULTIES[difficulty])
  if (status) query = query.where((eb) => hasStatus(eb, status, viewerId))
  if (after) query = query.where('id', '>', after)
  return query.orderBy('id').limit(limit).execute()
}

export async function loadTags(db: Db, problemIds: string[]): Promise<Map<string, string[]>> {
  const tags = new Map(problemIds.map((id): [string, string[]] => [id, []]))
  if (problemIds.length === 0) return tags
  const query = db.selectFrom('problem_tags').select(['problem_id', 'name']).where('problem_id', 'in', problemIds)
  for (const { problem_id, name } of await query.orderBy('position').execute()) tags.get(problem_id)?.push(name)
  return tags
}

/** Tags that differ only in case, width or kana are one. */
export async function replaceTags(db: Db, problem_id: string, names: string[]): Promise<void> {
  await db.deleteFrom('problem_tags').where('problem_id', '=', problem_id).execute()
  if (names.length === 0) return
  await db
    .insertInto('problem_tags')
    .values(names.map((name, position) => ({ problem_id, folded: foldForSearch(name), name, position })))
    .onConflict((c) => c.doNothing())
    .execute()
}

export function countTags(db: Db, hidden: HiddenProblems): Promise<TagCount[]> {
  return db
    .selectFrom('problem_tags')
    .select(({ fn }) => [fn.min('name').as('name'), fn.countAll<number>().as('problem_count')])
    .where(
      'problem_id',
      'in',
      db
        .selectFrom('problems')
        .select('id')
        .where((eb) => isListed(eb, hidden)),
    )
    .groupBy('folded')
    .orderBy('problem_count', 'desc')
    .orderBy('folded')
    .limit(MAX_LISTED_TAGS)
    .execute()
}
