import { type Page, toTime } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { PairQuery, PairSide, SimilarPair, SimilarPairDetail } from '../../../contracts/judge/similarity.ts'
import { badCursor, toPage } from '../../../platform/paging.ts'
import type { JudgeContext } from '../context.ts'
import type { Matcher } from './checking.ts'
import { findPair, findSent, type PairFilter, selectPairs, selectSources } from './pair-store.ts'
import { findCheck, findIgnoredPrints } from './store.ts'
import type { Subject } from './subjects.ts'
import type { PairRow } from './tables.ts'

async function presenterOfPairs(
  { db }: JudgeContext,
  subject: Subject,
  rows: PairRow[],
): Promise<(row: PairRow) => SimilarPair> {
  const submissionIds = rows.flatMap((row) => [row.first_id, row.second_id])
  const sent = await findSent(db.primary, submissionIds)
  const authors = await subject.loadAuthors(rows.flatMap((row) => [row.first_author_id, row.second_author_id]))
  function sideOf(id: string, authorId: string): PairSide {
    const submission = sent.get(id)
    if (!submission) throw new Refusal('similar_pair_not_found')
    const { language, verdict, created_at } = submission
    const author = authors.get(authorId) ?? { id: authorId, name: '', username: null }
    return { submission_id: id, author, language, verdict, submitted_at: toTime(created_at) }
  }
  return (row) => {
    const problem = subject.problems.find(({ id }) => id === row.placed_id)
    if (!problem) throw new Refusal('similar_pair_not_found')
    const [first, second] = [sideOf(row.first_id, row.first_author_id), sideOf(row.second_id, row.second_author_id)]
    return { id: row.id, problem, score: row.per_mille / 1000, first, second }
  }
}

function readCursor(cursor: string | undefined): PairFilter['after'] {
  if (!cursor) return undefined
  const [, perMille, id] = /^(\d{1,4})-([0-9a-z]+)$/.exec(cursor) ?? []
  if (!id) throw badCursor()
  return { per_mille: Number(perMille), id }
}

export async function listPairs(judge: JudgeContext, subject: Subject, query: PairQuery): Promise<Page<SimilarPair>> {
  const db = judge.db.primary
  const filter = {
    placedIds: subject.problems.map(({ id }) => id).filter((id) => id === (query.problem_id ?? id)),
    authors: query.q ? subject.authorsNamed(query.q) : undefined,
    after: readCursor(query.cursor),
  }
  const check = await findCheck(db, 'subject_id', subject.id)
  const rows = check ? await selectPairs(db, check.id, filter, query.limit + 1) : []
  if (rows.length === 0) return { items: [], next_cursor: null }
  return toPage(rows, query.limit, (row) => `${row.per_mille}-${row.id}`, await presenterOfPairs(judge, subject, rows))
}

export async function showPair(
  judge: JudgeContext,
  matcher: Matcher,
  subject: Subject,
  pairId: string,
): Promise<SimilarPairDetail> {
  const db = judge.db.primary
  const check = await findCheck(db, 'subject_id', subject.id)
  const row = check && (await findPair(db, check.id, pairId))
  const [first, second] = row ? await selectSources(db, [row.first_id, row.second_id]) : []
  if (!row || !first || !second) throw new Refusal('similar_pair_not_found')
  const pair = (await presenterOfPairs(judge, subject, [row]))(row)
  const matches = await matcher.call('align', first, second, await findIgnoredPrints(db, row.check_id, row.placed_id))
  return { ...pair, first: { ...pair.first, ...first }, second: { ...pair.second, ...second }, matches }
}
