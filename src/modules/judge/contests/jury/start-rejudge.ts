import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import {
  type ContestRejudgeCount,
  type ContestRejudgeFilter,
  MAX_OPEN_REJUDGES,
  type NewContestRejudge,
} from '../../../../contracts/judge/contests/jury-rejudges.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import { defineJob } from '../../../../platform/jobs/job.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { canManage, isRecalled } from '../../problems/access.ts'
import { holdForSlice, queueSubmissions, SLICE_SIZE, type Slice } from '../../rejudging/slices.ts'
import { insertRejudge } from '../../rejudging/store.ts'
import type { RejudgeRow } from '../../rejudging/tables.ts'
import { loadProblems } from '../../submissions/lists.ts'
import { holdSubmissions } from '../../submissions/store.ts'
import type { JudgeTables } from '../../tables.ts'
import { requireUnfinalized } from '../access.ts'
import type { ContestRunRow } from '../competing/tables.ts'
import { selectPlaces, selectTriedPlaceIds } from '../setup/problem-store.ts'
import type { ContestRow } from '../setup/tables.ts'
import { findContest } from '../store.ts'
import { countOpenRejudges, findContestRejudge, insertContestRejudge, type JuryRejudge } from './rejudge-store.ts'
import { recordRejudgeDeed } from './rejudges.ts'
import { findRun, findRuns, type RunCriteria, searchRuns } from './run-store.ts'
import { requireJury, requireRun, resolveRunFilter } from './runs.ts'
import type { ContestRejudgeRow } from './tables.ts'

const COUNTED_AT_ONCE = 1000

/** Slices go from the newest run to the oldest, so runs that are sent later are left alone. */
export const queueRunSlice = defineJob<Slice>('judge.queue-contest-rejudge-slice')

async function countMatches(
  { db }: JudgeContext,
  contest: ContestRow,
  { run_id, ...filter }: ContestRejudgeFilter,
): Promise<ContestRejudgeCount> {
  if (run_id) await requireRun(db.primary, contest, run_id)
  const criteria: RunCriteria = {
    ...(await resolveRunFilter(db.primary, contest, filter)),
    id: run_id,
    state: 'has_source',
  }
  const counts = { count: 0, overridden_count: 0 }
  for (let before: ContestRunRow | undefined; ; await yieldToOthers()) {
    const runs = await searchRuns(db.primary, contest, criteria, before, COUNTED_AT_ONCE)
    for (const run of runs) counts[run.is_overridden ? 'overridden_count' : 'count']++
    before = runs[COUNTED_AT_ONCE - 1]
    if (!before) return counts
  }
}

export async function countForRejudge(
  judge: JudgeContext,
  user: User,
  contestId: string,
  filter: ContestRejudgeFilter,
): Promise<ContestRejudgeCount> {
  return countMatches(judge, await requireJury(judge, user, contestId), filter)
}

async function findSlice({ db }: JudgeContext, contest: ContestRow, rejudge: JuryRejudge): Promise<string[]> {
  const { submission_id, contest_problem_id, entrant_id, verdict, language, after_id } = rejudge
  const state = rejudge.includes_overridden ? 'has_source' : 'judged_by_program'
  const criteria: RunCriteria = { id: submission_id, contest_problem_id, entrant_id, verdict, language, state }
  const before = after_id ? await findRun(db.primary, contest.id, after_id) : undefined
  return (await searchRuns(db.primary, contest, criteria, before, SLICE_SIZE)).map(({ id }) => id)
}

/** The caller holds the rejudge. */
async function queueFound(
  judge: JudgeContext,
  tx: Tx<JudgeTables>,
  rejudge: JuryRejudge,
  found: string[],
): Promise<void> {
  // The jury may have overridden one since it was found.
  if (found.length > 0) await holdSubmissions(tx, found)
  const runs = await findRuns(tx, found)
  const ids = found.filter((id) => rejudge.includes_overridden || !runs.get(id)?.is_overridden)
  const afterId = found[SLICE_SIZE - 1] ?? null
  await queueSubmissions(judge, tx, rejudge, ids, afterId)
  if (afterId) await judge.jobs.enqueue(tx, queueRunSlice, { rejudgeId: rejudge.id, afterId })
}

export async function queueNextRuns(judge: JudgeContext, slice: Slice): Promise<void> {
  const rejudge = await findContestRejudge(judge.db.primary, slice.rejudgeId)
  const contest = rejudge && (await findContest(judge.db.primary, rejudge.contest_id))
  if (!contest || rejudge.after_id !== slice.afterId) return
  const found = await findSlice(judge, contest, rejudge)
  await judge.db.transaction(async (tx) => {
    if (await holdForSlice(tx, slice)) await queueFound(judge, tx, rejudge, found)
  })
}

/** A rejudge runs the newest tests, and those of a problem that the contest has lost are its managers' secret. */
async function refuseRecalled(
  judge: JudgeContext,
  user: User,
  contest: ContestRow,
  { run_id, problem_id }: ContestRejudgeFilter,
): Promise<void> {
  const db = judge.db.primary
  const onlyId = run_id ? (await requireRun(db, contest, run_id)).contest_problem_id : problem_id
  const coveredIds = onlyId ? new Set([onlyId]) : await selectTriedPlaceIds(db, contest.id)
  const places = (await selectPlaces(db, contest.id)).filter(({ id }) => coveredIds.has(id))
  const problems = await loadProblems(
    judge,
    places.flatMap((place) => place.problem_id ?? []),
  )
  const lost = places.filter((place) => {
    const problem = problems.get(place.problem_id ?? '')
    return problem && isRecalled(place, problem) && !canManage(user, problem)
  })
  if (lost.length === 0) return
  throw new Refusal('rejudge_problem_recalled', `These have been hidden: ${lost.map(({ label }) => label).join(', ')}`)
}

/** Returns its id. The first slice is queued at once, and jobs queue the rest. */
export async function startContestRejudge(
  judge: JudgeContext,
  user: User,
  contestId: string,
  { reason, includes_overridden, ...filter }: NewContestRejudge,
): Promise<string> {
  const contest = await requireJury(judge, user, contestId)
  const { count, overridden_count } = await countMatches(judge, contest, filter)
  await refuseRecalled(judge, user, contest, filter)
  const total_count = count + (includes_overridden ? overridden_count : 0)
  if (total_count === 0) {
    const field = overridden_count > 0 ? 'includes_overridden' : (Object.keys(filter).at(-1) ?? 'problem_id')
    const message = overridden_count > 0 ? 'Every run that matches is overridden' : 'No run that has a source matches'
    throw invalidFields({ field, code: 'nothing_to_rejudge', message })
  }
  const id = judge.newId()
  const shared: RejudgeRow = {
    ...{ id, started_by: user.id, contest_id: contest.id, assignment_id: null, problem_id: null, author_id: null },
    ...{ submission_id: filter.run_id ?? null, verdict: filter.verdict ?? null, language: filter.language ?? null },
    ...{ last_id: '', after_id: '', queued_count: 0, total_count, created_at: judge.clock.now(), cancelled_at: null },
  }
  const own: ContestRejudgeRow = {
    ...{
      id,
      contest_id: contest.id,
      contest_problem_id: filter.problem_id ?? null,
      entrant_id: filter.entrant_id ?? null,
    },
    ...{ reason, applied_after_id: '', applied_count: 0, decided_by: null, decided_at: null },
    includes_overridden: includes_overridden ? 1 : 0,
    state: 'held',
  }
  const rejudge = { ...shared, ...own }
  const found = await findSlice(judge, contest, rejudge)
  await judge.db.transaction(async (tx) => {
    await insertRejudge(tx, shared)
    await insertContestRejudge(tx, own)
    await queueFound(judge, tx, rejudge, found)
    await requireUnfinalized(tx, contest.id)
    if ((await countOpenRejudges(tx, contest.id)) > MAX_OPEN_REJUDGES) throw new Refusal('too_many_open_rejudges')
    await recordRejudgeDeed(judge, tx, user, 'judge.contest-start-rejudge', contest, rejudge)
  })
  return id
}
