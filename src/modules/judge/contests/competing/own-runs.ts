import { type Page, toTime } from '../../../../contracts/common.ts'
import type { OwnRun, OwnRunQuery } from '../../../../contracts/judge/contests/competing.ts'
import { idCursor, toPage } from '../../../../platform/paging.ts'
import { toPerson, type User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { withLabel } from '../../problems/placing.ts'
import { roundPoints } from '../../scoring/cells.ts'
import { progressOf, workingLanguagesFor } from '../../submissions/lists.ts'
import type { ListedSubmission } from '../../submissions/store.ts'
import { type ContestAccess, isStaff } from '../access.ts'
import type { ContestProblemRow } from '../setup/tables.ts'
import { isVerdictOnly } from './feedback.ts'
import { findListedSubmissions, type Listing, selectEntrantRuns, selectTrials } from './own-run-store.ts'
import { visibleProblems } from './problems.ts'
import type { ContestRunRow } from './tables.ts'

/** An imported run has no submission, and a judge's trial has no run. */
interface Sent extends Pick<ContestRunRow, 'id' | 'language' | 'verdict' | 'submitted_at'> {
  problem: ContestProblemRow | undefined
  run?: ContestRunRow
  submission: ListedSubmission | undefined
}

async function selectSent(
  { db }: JudgeContext,
  user: User,
  { contest, entrant }: ContestAccess,
  placed: ContestProblemRow[],
  listing: Listing,
): Promise<Sent[]> {
  if (!entrant) {
    return (await selectTrials(db.primary, contest.id, user.id, listing)).map((submission) => {
      const problem = placed.find(({ problem_id }) => problem_id === submission.problem_id)
      return { ...submission, submitted_at: submission.created_at, problem, submission }
    })
  }
  const runs = await selectEntrantRuns(db.primary, entrant.id, listing)
  const submissions = await findListedSubmissions(
    db.primary,
    runs.map(({ id }) => id),
  )
  return runs.map((run) => ({
    ...run,
    run,
    problem: placed.find(({ id }) => id === run.contest_problem_id),
    submission: submissions.find(({ id }) => id === run.id),
  }))
}

/** The runs of the user's entrant, or a judge's own trials. */
export async function listOwnRuns(
  judge: JudgeContext,
  user: User,
  access: ContestAccess,
  { label, cursor, limit }: OwnRunQuery,
): Promise<Page<OwnRun>> {
  const placed = await visibleProblems(judge, access)
  const problem = label === undefined ? undefined : withLabel(placed, label)
  if (label !== undefined && !problem) return { items: [], next_cursor: null }
  const sent = await selectSent(judge, user, access, placed, { problem, before: idCursor(cursor), limit: limit + 1 })
  const submissions = sent.flatMap(({ submission }) => submission ?? [])
  const [authors, working] = await Promise.all([
    judge.directory.load(submissions.map((row) => row.author_id)),
    workingLanguagesFor(judge, submissions),
  ])

  function present({ id, language, verdict, submitted_at, problem, run, submission }: Sent): OwnRun[] {
    // The jury may have tried a problem that it then took out.
    if (!problem) return []
    const author = authors.get(submission?.author_id ?? '')
    const measured = submission && (isStaff(access, 'judge') || !isVerdictOnly(submission, access.contest))
    const share = access.contest.rules === 'ioi' && verdict !== 'JE' ? (run?.share ?? null) : null
    const progress = submission
      ? { ...progressOf(submission, working), verdict: submission.verdict }
      : ({ status: verdict ? 'done' : 'queued', is_waiting_for_worker: false, verdict } as const)
    return [
      {
        ...{ id, language, problem, ...progress },
        time_ms: measured ? submission.time_ms : null,
        memory_kb: measured ? submission.memory_kb : null,
        author: author ? toPerson(author) : null,
        points: share === null ? null : roundPoints(share * problem.weight),
        has_source: submission !== undefined,
        is_overridden: run?.is_overridden === 1,
        is_ignored: run?.is_ignored === 1,
        submitted_at: toTime(submitted_at),
      },
    ]
  }
  const page = toPage(sent, limit, ({ id }) => id, present)
  return { ...page, items: page.items.flat() }
}
