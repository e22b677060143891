import type { Sql } from '../../../platform/db/database.ts'
import type { SubmissionRow } from '../submissions/tables.ts'
import type { JudgeTables } from '../tables.ts'
import type { Source } from './matching/fingerprints.ts'
import type { AuthorIds } from './subjects.ts'
import type { PairRow } from './tables.ts'

type Db = Sql<JudgeTables>

export async function insertPairs(db: Db, rows: PairRow[]): Promise<void> {
  if (rows.length > 0) await db.insertInto('similarity_pairs').values(rows).execute()
}

export function findPair(db: Db, check_id: string, id: string): Promise<PairRow | undefined> {
  const pairs = db.selectFrom('similarity_pairs').selectAll()
  return pairs.where((eb) => eb.and({ check_id, id })).executeTakeFirst()
}

export interface PairFilter {
  placedIds: string[]
  authors: AuthorIds | undefined
  after: Pick<PairRow, 'per_mille' | 'id'> | undefined
}

/** The most similar first. */
export async function selectPairs(db: Db, checkId: string, filter: PairFilter, limit: number): Promise<PairRow[]> {
  const { placedIds, authors, after } = filter
  if (placedIds.length === 0) return []
  let pairs = db.selectFrom('similarity_pairs').where('check_id', '=', checkId).where('placed_id', 'in', placedIds)
  if (authors) pairs = pairs.where((eb) => eb('first_author_id', 'in', authors).or('second_author_id', 'in', authors))
  if (after) pairs = pairs.where((eb) => eb(eb.refTuple('per_mille', 'id'), '<', eb.tuple(after.per_mille, after.id)))
  return pairs.selectAll().orderBy('per_mille', 'desc').orderBy('id', 'desc').limit(limit).execute()
}

export async function deleteSomePairs(db: Db, checkId: string, limit: number): Promise<number> {
  const some = db.selectFrom('similarity_pairs').select('id').where('check_id', '=', checkId).limit(limit)
  return Number((await db.deleteFrom('similarity_pairs').where('id', 'in', some).executeTakeFirst()).numDeletedRows)
}

export type Sent = Pick<SubmissionRow, 'id' | 'language' | 'verdict' | 'created_at'>

export async function findSent(db: Db, ids: string[]): Promise<Map<string, Sent>> {
  const submissions = db.selectFrom('submissions').select(['id', 'language', 'verdict', 'created_at'])
  return new Map((await submissions.where('id', 'in', ids).execute()).map((row) => [row.id, row]))
}

/** In the order of `ids`. */
export async function selectSources(db: Db, ids: string[]): Promise<Source[]> {
  const rows = await db
    .selectFrom('submissions')
    .innerJoin('submission_sources', 'submission_id', 'id')
    .select(['id', 'language', 'source'])
    .where('id', 'in', ids)
    .execute()
  return ids.map((id) => {
    const { language = '', source = '' } = rows.find((row) => row.id === id) ?? {}
    return { language, source: source.replace(/\r\n?/g, '\n') }
  })
}

export async function countSourceCharacters(db: Db, ids: string[]): Promise<number> {
  const rows = await db
    .selectFrom('submission_sources')
    .select((eb) => eb.fn<number>('length', ['source']).as('length'))
    .where('submission_id', 'in', ids)
    .execute()
  return rows.reduce((sum, { length }) => sum + length, 0)
}
