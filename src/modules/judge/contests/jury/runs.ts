import { toTime } from '../../../../contracts/common.ts'
import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import type { JuryRun, JuryRunList, JuryRunQuery, RunFilter } from '../../../../contracts/judge/contests/jury.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import { badCursor, toPage } from '../../../../platform/paging.ts'
import type { User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { roundPoints } from '../../scoring/cells.ts'
import type { JudgeTables } from '../../tables.ts'
import { requireStaff } from '../access.ts'
import { findUsernames } from '../board/profiles.ts'
import { countRunsWith } from '../ceremony/store.ts'
import type { ContestRunRow } from '../competing/tables.ts'
import type { EntrantRow } from '../entrants/tables.ts'
import { isFrozenAt } from '../phases.ts'
import type { ContestProblemRow, ContestRow } from '../setup/tables.ts'
import { findEntrant, selectContestProblems } from '../store.ts'
import { findRun, type RunCriteria, searchRuns } from './run-store.ts'
import { findCountingJudgings, findEntrants } from './store.ts'

type Db = Sql<JudgeTables>

export async function requireJury(judge: JudgeContext, user: User, contestId: string): Promise<ContestRow> {
  return (await requireStaff(judge, user, contestId, 'judge')).contest
}

export async function requireRun(db: Db, contest: ContestRow, id: string): Promise<ContestRunRow> {
  const run = await findRun(db, contest.id, id)
  if (!run) throw new Refusal('contest_run_not_found')
  return run
}

export function pointsOf({ rules }: ContestRow, { weight }: { weight: number }, share: number | null): number | null {
  return rules === 'ioi' && share !== null ? roundPoints(share * weight) : null
}

export async function presenterOfRuns(
  judge: JudgeContext,
  contest: ContestRow,
  runs: ContestRunRow[],
): Promise<(run: ContestRunRow) => JuryRun> {
  const db = judge.db.primary
  const [problems, entrants, judgings] = await Promise.all([
    selectContestProblems(db, contest.id),
    findEntrants(
      db,
      runs.map((run) => run.entrant_id),
    ),
    findCountingJudgings(
      db,
      runs.flatMap((run) => run.submission_id ?? []),
    ),
  ])
  const usernames = await findUsernames(judge, [...entrants.values()])
  return (run) => {
    const { id, language, verdict } = run
    const problem = problems.find((each) => each.id === run.contest_problem_id) as ContestProblemRow
    const entrant = entrants.get(run.entrant_id) as EntrantRow
    const judging = judgings.get(id)
    const progress = judging && judging.status !== 'done' ? judging.status : 'queued'
    return {
      ...{ id, language, verdict, problem },
      entrant: {
        id: entrant.id,
        name: entrant.name,
        is_disqualified: entrant.disqualified_at !== null,
        username: usernames.get(entrant.id) ?? null,
      },
      submitted_at: toTime(run.submitted_at),
      contest_time_ms: run.submitted_at - contest.starts_at,
      status: verdict ? 'done' : progress,
      score: pointsOf(contest, problem, run.share),
      time_ms: judging?.time_ms ?? null,
      memory_kb: judging?.memory_kb ?? null,
      is_frozen: isFrozenAt(contest, run.submitted_at),
      is_overridden: run.is_overridden === 1,
      is_ignored: run.is_ignored === 1,
      is_imported: run.submission_id === null,
    }
  }
}

/** Refuses a problem or an entrant that is not this contest's. */
export async function resolveRunFilter(db: Db, contest: ContestRow, filter: RunFilter): Promise<RunCriteria> {
  const { problem_id, entrant_id, verdict, language } = filter
  if (problem_id && !(await selectContestProblems(db, contest.id)).some(({ id }) => id === problem_id)) {
    throw invalidFields({ field: 'problem_id', code: 'invalid', message: 'This contest has no such problem' })
  }
  if (entrant_id && (await findEntrant(db, entrant_id))?.contest_id !== contest.id) {
    throw invalidFields({ field: 'entrant_id', code: 'invalid', message: 'This contest has no such entrant' })
  }
  return { contest_problem_id: problem_id, entrant_id, verdict, language }
}

export async function listJuryRuns(
  judge: JudgeContext,
  user: User,
  contestId: string,
  { cursor, limit, state, ...filter }: JuryRunQuery,
): Promise<JuryRunList> {
  const db = judge.db.primary
  const contest = await requireJury(judge, user, contestId)
  const before = cursor ? await findRun(db, contest.id, cursor) : undefined
  if (cursor && !before) throw badCursor()
  const criteria = { ...(await resolveRunFilter(db, contest, filter)), state }
  const runs = await searchRuns(db, contest, criteria, before, limit + 1)
  const problems = await selectContestProblems(db, contest.id)
  return {
    ...toPage(runs, limit, (run) => run.id, await presenterOfRuns(judge, contest, runs)),
    problems,
    waiting_count: await countRunsWith(db, contest.id, null),
    failed_count: await countRunsWith(db, contest.id, 'JE'),
  }
}
