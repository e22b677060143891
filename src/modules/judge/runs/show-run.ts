import { toTime } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { Execution, Run } from '../../../contracts/judge/runs.ts'
import type { Verdict } from '../../../contracts/verdicts.ts'
import { hasScope, type Principal, type User } from '../../accounts/index.ts'
import { confinementTo } from '../contests/access.ts'
import { mayRead } from '../contests/competing/problem-access.ts'
import type { JudgeContext } from '../context.ts'
import { confinementToExam } from '../courses/access.ts'
import type { TestResult } from '../grading/index.ts'
import { canManage } from '../problems/access.ts'
import { findProblem, loadOutline } from '../problems/store.ts'
import { hasLanguage } from '../submissions/capacity.ts'
import type { JudgingDetails } from '../submissions/results.ts'
import { faultFor, toOutcome } from '../submissions/submissions.ts'
import { findRun } from './store.ts'
import type { RunRow } from './tables.ts'

function isOwn(viewer: User, run: RunRow | undefined): run is RunRow {
  if (run?.author_id !== viewer.id) return false
  const place = run.assignment_id ? confinementToExam(run.assignment_id) : confinementTo(run.contest_id ?? '')
  return !viewer.confinement || viewer.confinement === place
}

/** The live stream belongs to no module, so the checks that guard this module's routes are repeated here. */
export async function mayFollowRun({ db }: JudgeContext, principal: Principal, id: string): Promise<boolean> {
  return hasScope(principal, 'judge:read') && isOwn(principal.user, await findRun(db.primary, id))
}

/** A run is its author's alone, and only while they may see its problem. */
export async function showRun(judge: JudgeContext, viewer: User, id: string): Promise<Run> {
  const { primary } = judge.db
  const run = await findRun(primary, id)
  const problem = isOwn(viewer, run) && (await findProblem(primary, 'id', run.problem_id))
  if (!run || !problem || !(await mayRead(judge, viewer, problem))) throw new Refusal('run_not_found')
  const { kind, problem_id, language, verdict } = run
  const outline = await loadOutline(primary, problem_id, run.problem_version)
  const isWaiting = run.status !== 'done' && !hasLanguage((await judge.capacity()).working, language)
  const details: JudgingDetails | null = JSON.parse(run.details ?? 'null')
  const tests = details?.tests ?? []
  const isManager = canManage(viewer, problem)
  return {
    ...{ id, kind, problem_id, language },
    status: isWaiting ? 'queued' : run.status,
    is_waiting_for_worker: isWaiting,
    verdict: kind === 'input' && hasEndedWell(verdict) ? null : verdict,
    compile_output: details?.compileOutput ?? '',
    tests: kind === 'samples' ? tests.map((test) => toOutcome(test, outline, isManager)) : [],
    execution: kind === 'input' && tests[0] ? toExecution(tests[0]) : null,
    fault: faultFor(viewer, isManager, details),
    created_at: toTime(run.created_at),
  }
}

/** Only a program that ended well has its output compared. */
function hasEndedWell(verdict: Verdict | null): boolean {
  return verdict === 'AC' || verdict === 'WA'
}

function toExecution({ verdict, reason, message, timeMs, memoryKb, stdout, stderr }: TestResult): Execution {
  const ending = hasEndedWell(verdict)
    ? { exit_code: 0, reason: null, message: '' }
    : { exit_code: reason?.code === 'exit_code' ? reason.exit_code : null, reason, message }
  return { ...ending, time_ms: Math.round(timeMs), memory_kb: Math.round(memoryKb), stdout, stderr }
}
