import type { Page } from '../../../../contracts/common.ts'
import { Refusal } from '../../../../contracts/errors.ts'
import type { ContestProblem, ContestProblemDetail } from '../../../../contracts/judge/contests/competing.ts'
import type { JudgeContext } from '../../context.ts'
import { isRecalled } from '../../problems/access.ts'
import { withLabel } from '../../problems/placing.ts'
import { describeProblem, withoutHints } from '../../problems/problems.ts'
import { findProblem, loadOutline } from '../../problems/store.ts'
import type { TaskOutline } from '../../problems/stored-task.ts'
import type { ProblemRow } from '../../problems/tables.ts'
import { type Cell, scoreRuns } from '../../scoring/index.ts'
import { loadProblems } from '../../submissions/lists.ts'
import { type ContestAccess, maySeeProblemNames } from '../access.ts'
import { readRuns } from '../board/rows.ts'
import { rulesOf } from '../board/rules.ts'
import { phaseOf } from '../phases.ts'
import type { ContestProblemRow } from '../setup/tables.ts'
import { type PlacedProblem, selectContestProblems } from '../store.ts'
import { canSeeOnSite, mayReadInContest } from './problem-access.ts'

type Limits = Pick<TaskOutline['limits'], 'timeLimitMs' | 'memoryLimitKb'>

/** None before the start, except for the jury. */
export async function visibleProblems({ db }: JudgeContext, access: ContestAccess): Promise<PlacedProblem[]> {
  return maySeeProblemNames(access) ? selectContestProblems(db.primary, access.contest.id) : []
}

/** An entrant knows its own verdicts, so nothing here is frozen. */
async function ownCells({ db }: JudgeContext, access: ContestAccess, placed: ContestProblemRow[]): Promise<Cell[]> {
  const { contest, entrant } = access
  if (!entrant || placed.length === 0) return []
  const runs = await readRuns(db.primary, [entrant.id])
  return scoreRuns(rulesOf(contest, placed, 'jury'), runs.get(entrant.id) ?? []).cells
}

const hasEnded = ({ contest, nowMs }: ContestAccess): boolean => phaseOf(contest, nowMs) === 'ended'

function toContestProblem(
  access: ContestAccess,
  { id, label, title, color, weight }: ContestProblemRow,
  cells: Cell[],
  readable?: { problem: ProblemRow; limits: Limits },
): ContestProblem {
  return {
    ...{ id, label, title, color, weight },
    problem_id: readable?.problem.id ?? null,
    titles: readable ? JSON.parse(readable.problem.titles) : {},
    is_open_for_practice: readable !== undefined && hasEnded(access) && canSeeOnSite(access.viewer, readable.problem),
    time_limit_ms: readable ? Math.round(readable.limits.timeLimitMs) : null,
    memory_limit_kb: readable ? Math.round(readable.limits.memoryLimitKb) : null,
    my_result: cells.find((cell) => cell.problem_id === id) ?? null,
  }
}

export async function listContestProblems(judge: JudgeContext, access: ContestAccess): Promise<Page<ContestProblem>> {
  const placed = await visibleProblems(judge, access)
  const ids = placed.flatMap((row) => row.problem_id ?? [])
  const [problems, cells] = await Promise.all([loadProblems(judge, ids), ownCells(judge, access, placed)])
  const items: ContestProblem[] = []
  for (const row of placed) {
    const problem = problems.get(row.problem_id ?? '')
    const readable =
      problem && mayReadInContest(access, row, problem)
        ? { problem, limits: (await loadOutline(judge.db.primary, problem.id, problem.version)).limits }
        : undefined
    items.push(toContestProblem(access, row, cells, readable))
  }
  return { items, next_cursor: null }
}

export async function showContestProblem(
  judge: JudgeContext,
  access: ContestAccess,
  label: string,
): Promise<ContestProblemDetail> {
  if (!maySeeProblemNames(access)) throw new Refusal('contest_not_started')
  const placed = withLabel(await visibleProblems(judge, access), label)
  if (!placed) throw new Refusal('problem_not_found')
  const cells = await ownCells(judge, access, [placed])
  const problem = placed.problem_id && (await findProblem(judge.db.primary, 'id', placed.problem_id))
  if (!problem) return { ...toContestProblem(access, placed, cells), problem: null }
  if (!mayReadInContest(access, placed, problem)) {
    throw new Refusal(hasEnded(access) || isRecalled(placed, problem) ? 'contest_problem_closed' : 'entry_required')
  }
  const described = await describeProblem(judge, undefined, problem)
  const [cell] = cells
  const my_status = cell ? (cell.solved_minute === null ? 'attempted' : 'solved') : null
  const limits = { timeLimitMs: described.time_limit_ms, memoryLimitKb: described.memory_limit_kb }
  return {
    ...toContestProblem(access, placed, cells, { problem, limits }),
    problem: { ...withoutHints(described, hasEnded(access)), my_status },
  }
}
