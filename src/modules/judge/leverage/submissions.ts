import type { Tx } from '../../../platform/db/database.ts'
import { rerankAll } from '../contests/board/hooks.ts'
import { releaseWhenDue } from '../contests/competing/release.ts'
import { holdContest } from '../contests/store.ts'
import type { JudgeContext } from '../context.ts'
import { remarkCourse } from '../courses/marks/hooks.ts'
import { holdCourse } from '../courses/store.ts'
import { addToCounts } from '../problems/store.ts'
import { rankSolver } from '../ranking/jobs.ts'
import { countsOf } from '../submissions/counts.ts'
import type { JudgeTables } from '../tables.ts'
import { carry, inGroups, type Move, walk } from './move.ts'
import { type Arrived, type PlannedSubmission, planSubmission } from './plan-submission.ts'

const SUBMISSIONS_AT_ONCE = 200

/** Rows are locked in one order everywhere. */
function distinctInOrder(ids: (string | null | undefined)[]): string[] {
  return [...new Set(ids.flatMap((id) => id ?? []))].sort()
}

async function storeSubmissions(judge: JudgeContext, tx: Tx<JudgeTables>, planned: PlannedSubmission[]): Promise<void> {
  const submissions = planned.map(({ submission }) => submission)
  const sources = planned.map(({ submission, source }) => ({ submission_id: submission.id, source }))
  const judgings = planned.map(({ judging }) => judging)
  await tx.insertInto('submissions').values(submissions).execute()
  await tx.insertInto('submission_sources').values(sources).execute()
  await tx.insertInto('judgings').values(judgings).execute()

  const counted = submissions.filter(({ is_withheld }) => !is_withheld)
  for (const id of distinctInOrder(counted.map(({ problem_id }) => problem_id))) {
    const counts = counted.filter(({ problem_id }) => problem_id === id).map(({ verdict }) => countsOf(verdict))
    const sum = (at: 0 | 1): number => counts.reduce((total, each) => total + each[at], 0)
    await addToCounts(tx, id, sum(0), sum(1))
  }

  for (const id of distinctInOrder(submissions.map(({ contest_id }) => contest_id))) {
    const runs = planned.flatMap(({ run }) => (run?.contest_id === id ? run : []))
    await holdContest(tx, id)
    await tx.insertInto('contest_runs').values(runs).execute()
    await rerankAll(judge, tx, id)
    // It may have ended since these were planned.
    if (submissions.some((each) => each.contest_id === id && each.is_withheld)) await releaseWhenDue(judge, tx, id)
  }

  for (const id of distinctInOrder(planned.map(({ courseId }) => courseId))) {
    const tries = planned.flatMap(({ attempt, courseId }) => (attempt && courseId === id ? attempt : []))
    await holdCourse(tx, id)
    await tx.insertInto('assignment_tries').values(tries).execute()
    await remarkCourse(judge, tx, id)
  }
}

/** Their verdicts are taken as recorded: nothing is judged. */
export async function carrySubmissions(move: Move, arrived: Arrived): Promise<void> {
  const { judge, source, tally } = move
  const solvers = new Set<string>()
  for await (const slice of walk(move, 'submission', SUBMISSIONS_AT_ONCE)) {
    const ids = slice.map(({ row }) => row.id)
    const miscs = new Map((await source.where('submission_misc', 'submissionId', ids)).map((m) => [m.submissionId, m]))
    const fresh = new Map<number, PlannedSubmission>()
    for (const { row, isNew } of slice) {
      const planned = planSubmission(move, arrived, row, miscs.get(row.id))
      if (!planned) continue
      tally.carry('submission', isNew)
      if (miscs.has(row.id)) tally.carry('submission_misc', isNew)
      if (planned.submission.verdict === 'AC') solvers.add(planned.submission.author_id)
      if (isNew) fresh.set(row.id, planned)
    }
    await carry(move, 'submission', [...fresh.keys()], (tx) => storeSubmissions(judge, tx, [...fresh.values()]))
  }
  // Once for each, not with every slice. It covers those of earlier runs too, so one that was cut short loses nobody.
  for (const group of move.isDryRun ? [] : inGroups([...solvers])) {
    await judge.db.transaction(async (tx) => {
      for (const userId of group) await judge.jobs.enqueue(tx, rankSolver, { userId }, { priority: 'low' })
    })
  }
}
