import type { Tx } from '../../../../platform/db/database.ts'
import { defineJob, Postponement } from '../../../../platform/jobs/job.ts'
import type { JudgeContext } from '../../context.ts'
import { isKeptForAssignment } from '../../courses/assignments/problem-store.ts'
import { holdProblem, updateProblem } from '../../problems/store.ts'
import { rerankSolversOf } from '../../ranking/jobs.ts'
import type { JudgeTables } from '../../tables.ts'
import { contestChanged } from '../changes.ts'
import { releaseWhenDue } from '../competing/release.ts'
import { findContest, holdContest } from '../store.ts'
import { isKeptForUnfinishedContest, selectPlaces } from './problem-store.ts'
import type { ContestRow } from './tables.ts'

interface Ending {
  contestId: string
  /** The end that it waits for. Every new end gets a job of its own, and this one then does nothing. */
  endsAt: number
}

export const endContest = defineJob<Ending>('judge.end-contest')

export async function scheduleEnding(
  { jobs, clock }: Pick<JudgeContext, 'jobs' | 'clock'>,
  tx: Tx<JudgeTables>,
  { id, ends_at, is_published }: ContestRow,
): Promise<void> {
  if (is_published === 0) return
  await jobs.enqueue(
    tx,
    endContest,
    { contestId: id, endsAt: ends_at },
    { delayMs: Math.max(0, ends_at - clock.now()) },
  )
}

async function openForPractice(judge: JudgeContext, contestId: string, problemId: string): Promise<void> {
  await judge.db.transaction(async (tx) => {
    const problem = await holdProblem(tx, problemId)
    if (problem?.visibility !== 'hidden' || problem.test_count === 0) return
    const contest = await holdContest(tx, contestId)
    if (!contest?.opens_for_practice) return
    // This contest is one of those, if its end has moved meanwhile.
    if (await isKeptForUnfinishedContest(tx, problemId, judge.clock.now())) return
    if (await isKeptForAssignment(tx, problemId, judge.clock.now())) return
    await updateProblem(tx, problemId, { visibility: 'public' })
    await rerankSolversOf(judge.jobs, tx, problemId)
    await judge.audit.record(tx, undefined, 'judge.contest-open-problem', problem.title, contest.title)
  })
}

export async function finishContest(judge: JudgeContext, { contestId, endsAt }: Ending): Promise<void> {
  const contest = await findContest(judge.db.primary, contestId)
  if (contest?.ends_at !== endsAt || contest.is_published === 0) return
  const earlyMs = endsAt - judge.clock.now()
  if (earlyMs > 0) throw new Postponement('The contest has not ended', earlyMs)
  for (const { problem_id, is_borrowed } of await selectPlaces(judge.db.primary, contestId)) {
    if (problem_id !== null && is_borrowed === 0) await openForPractice(judge, contestId, problem_id)
  }
  await judge.db.transaction(async (tx) => {
    if (!(await holdContest(tx, contestId))) return
    await releaseWhenDue(judge, tx, contestId)
    await contestChanged(judge, tx, contestId, { rerank: false })
  })
}
