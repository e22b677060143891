import { toTimeOrNull } from '../../../../contracts/common.ts'
import { Refusal } from '../../../../contracts/errors.ts'
import type { SolutionCheck, Verification } from '../../../../contracts/judge/verification.ts'
import type { JudgeContext } from '../../context.ts'
import { requireHeld, requireTests } from '../access.ts'
import { toStoredSolution } from '../files.ts'
import { selectFiles } from '../store.ts'
import type { ProblemRow, SolutionCheckRow } from '../tables.ts'
import { enqueueNextCheck } from './check-solution.ts'
import { replaceChecks, selectChecks } from './store.ts'

const UNJUDGED = {
  outcome: null,
  reason: null,
  failed_test: null,
  verdict: null,
  score: null,
  time_ms: null,
  compile_output: null,
  progress: null,
}

/** It replaces the last one, even if that is still running. */
export async function startVerification(judge: JudgeContext, { id }: ProblemRow): Promise<Verification> {
  const problem = await judge.db.transaction(async (tx) => {
    const held = await requireHeld(tx, id)
    requireTests(held)
    const solutions = (await selectFiles(tx, id, 'solution')).map(toStoredSolution)
    if (solutions.length === 0) throw new Refusal('problem_has_no_solutions')
    const checks = solutions.map((solution): SolutionCheckRow => {
      const report: SolutionCheck = { path: solution.path, expected: solution.expected, ...UNJUDGED }
      return {
        id: judge.newId(),
        problem_id: id,
        version: held.version,
        solution: JSON.stringify(solution),
        is_done: 0,
        report: JSON.stringify(report),
        created_at: judge.clock.now(),
      }
    })
    await replaceChecks(tx, id, checks)
    await enqueueNextCheck(judge, tx, id)
    return held
  })
  return showVerification(judge, problem)
}

export async function showVerification({ db }: JudgeContext, problem: ProblemRow): Promise<Verification> {
  const checks = await selectChecks(db.primary, problem.id)
  const [first] = checks
  const checked = new Set(checks.map(({ solution }) => solution))
  const current = (await selectFiles(db.primary, problem.id, 'solution')).map((row) =>
    JSON.stringify(toStoredSolution(row)),
  )
  const areSame = current.length === checked.size && current.every((solution) => checked.has(solution))
  return {
    status: first ? (checks.every(({ is_done }) => is_done) ? 'done' : 'running') : 'none',
    version: first?.version ?? null,
    is_outdated: first !== undefined && (first.version !== problem.version || !areSame),
    started_at: toTimeOrNull(first?.created_at ?? null),
    solutions: checks
      .map(({ report }): SolutionCheck => ({ ...UNJUDGED, ...JSON.parse(report) }))
      .sort((a, b) => (a.path < b.path ? -1 : 1)),
  }
}
