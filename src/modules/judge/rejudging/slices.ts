import { SECOND_MS } from '../../../platform/clock.ts'
import type { Tx } from '../../../platform/db/database.ts'
import { defineJob, type EnqueueOptions, Postponement } from '../../../platform/jobs/job.ts'
import type { JudgeContext } from '../context.ts'
import { judgeSubmission } from '../submissions/judging.ts'
import { type Criteria, selectMatches } from '../submissions/list-store.ts'
import { holdSubmissions, insertJudging, keepWithSource } from '../submissions/store.ts'
import type { JudgeTables } from '../tables.ts'
import { sumOf } from './outcomes.ts'
import { holdRejudge, insertItem, selectLatest, selectTallies, updateRejudge } from './store.ts'
import type { RejudgeRow } from './tables.ts'

export const SLICE_SIZE = 25
export const SEARCHED_AT_ONCE = 500
/** Keeps the queue short, and a cancellation within one quick transaction. */
export const MAX_PENDING = 500
const FULL_RETRY_MS = 2 * SECOND_MS
/** A new run is demoted by the number that its entrant already has waiting. */
const BEHIND_NEW_RUNS = 20

export interface Slice {
  rejudgeId: string
  afterId: string
}

export const queueSlice = defineJob<Slice>('judge.queue-rejudge-slice', { priority: 'low' })

function criteriaOf(rejudge: RejudgeRow): Criteria {
  const { submission_id, assignment_id, problem_id, author_id, verdict, language } = rejudge
  const given = Object.entries({ id: submission_id, assignment_id, problem_id, author_id, verdict, language })
  return Object.fromEntries(given.filter(([, value]) => value !== null))
}

/** Holds the rejudge if this slice is its next. A repeat finds that it has moved on. */
export async function holdForSlice(
  tx: Tx<JudgeTables>,
  { rejudgeId, afterId }: Slice,
): Promise<RejudgeRow | undefined> {
  const rejudge = await holdRejudge(tx, rejudgeId)
  if (rejudge?.after_id !== afterId) return undefined
  const pending = rejudge.queued_count - sumOf(await selectTallies(tx, [rejudgeId]))
  if (pending >= MAX_PENDING) throw new Postponement('Enough of this rejudge is waiting', FULL_RETRY_MS)
  return rejudge
}

export function queueNextSlice(judge: JudgeContext, slice: Slice): Promise<void> {
  return judge.db.transaction(async (tx) => {
    const rejudge = await holdForSlice(tx, slice)
    if (rejudge) await queueSliceOf(judge, tx, rejudge, slice.afterId)
  })
}

/** Queues one slice, and the job for the next. The caller holds the rejudge. */
export async function queueSliceOf(
  judge: JudgeContext,
  tx: Tx<JudgeTables>,
  rejudge: RejudgeRow,
  afterId: string,
): Promise<void> {
  const { ids: found, nextAfter } = await selectMatches(tx, criteriaOf(rejudge), afterId, SEARCHED_AT_ONCE)
  const ids = found.filter((id) => id <= rejudge.last_id).slice(0, SLICE_SIZE)
  const nextAfterId = ids[SLICE_SIZE - 1] ?? (nextAfter && nextAfter < rejudge.last_id ? nextAfter : null)
  await queueSubmissions(judge, tx, rejudge, ids, nextAfterId)
  if (nextAfterId) await judge.jobs.enqueue(tx, queueSlice, { rejudgeId: rejudge.id, afterId: nextAfterId })
}

/** Moves the rejudge on by one slice, which is its last if `after_id` is null. The caller holds the rejudge. */
export async function queueSubmissions(
  judge: JudgeContext,
  tx: Tx<JudgeTables>,
  rejudge: RejudgeRow,
  found: string[],
  after_id: string | null,
): Promise<void> {
  // A deleted account's submissions keep their verdicts: there is nothing left to judge.
  const ids = await keepWithSource(tx, found)
  if (ids.length > 0) await queueJudgings(judge, tx, rejudge, ids)
  const queued_count = rejudge.queued_count + ids.length
  const total_count = after_id ? Math.max(rejudge.total_count, queued_count) : queued_count
  await updateRejudge(tx, rejudge.id, { after_id, queued_count, total_count })
}

/** Demoted by its place, so that a small rejudge does not wait for a large one. A contest's goes before practice. */
function turnOf({ contest_id }: RejudgeRow, place: number): EnqueueOptions {
  return contest_id ? { priority: 'high', demotion: BEHIND_NEW_RUNS + place } : { priority: 'low', demotion: place }
}

/** The submissions are held before their numbers are read, so a higher number never has an older version. */
async function queueJudgings(
  { clock, jobs, newId }: JudgeContext,
  tx: Tx<JudgeTables>,
  rejudge: RejudgeRow,
  ids: string[],
): Promise<void> {
  const submissions = (await holdSubmissions(tx, ids)).sort((a, b) => (a.id < b.id ? -1 : 1))
  const latest = await selectLatest(tx, ids)
  for (const [index, { id: submission_id, judging_id, verdict, score }] of submissions.entries()) {
    const { number, version } = latest.get(submission_id) as { number: number; version: number }
    const id = newId()
    const judging = { id, submission_id, number: number + 1, problem_version: version, created_at: clock.now() }
    await insertJudging(tx, judging, rejudge.contest_id !== null)
    const before = { judging_before_id: judging_id, verdict_before: verdict, score_before: score }
    await insertItem(tx, { judging_id: id, rejudge_id: rejudge.id, submission_id, ...before, outcome: 'pending' })
    await jobs.enqueue(tx, judgeSubmission, { judgingId: id }, turnOf(rejudge, rejudge.queued_count + index))
  }
}
