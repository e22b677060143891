import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { packagePath } from '../../../platform/package.ts'
import type { User } from '../../accounts/index.ts'
import type { DemoCast } from '../../site/index.ts'
import type { JudgeContext } from '../context.ts'
import { PRACTICE_PROBLEMS } from '../problems/demo.ts'
import { findProblem } from '../problems/store.ts'
import { advanceSolver } from '../ranking/store.ts'
import { type JudgingDetails, recordResult } from './results.ts'
import { insertJudging, insertSubmission, type JudgingResult, selectOwnVerdicts } from './store.ts'
import type { SubmissionRow } from './tables.ts'

/** `by` is a place in the cast. Each file is an accepted solution in the problem's package. */
const SOLUTIONS = [
  { by: 1, name: 'sum-of-two', file: 'sum.cpp', language: 'cpp' },
  { by: 1, name: 'snowplough', file: 'snowplough.py', language: 'python' },
  { by: 2, name: 'sum-of-two', file: 'sum.py', language: 'python' },
] as const

const NO_DETAILS: JudgingDetails = { compileOutput: '', tests: [], groups: [], problemFault: null, fault: null }
/** Stored and not judged, so that the samples need no compiler and wait for no worker. */
const ACCEPTED: JudgingResult = {
  ...{ verdict: 'AC', score: 100, time_ms: null, memory_kb: null, backend: null },
  details: JSON.stringify(NO_DETAILS),
}

/** Gives the sample authors shared solutions. Returns how many were not there already. */
export async function addDemoSolutions(
  judge: JudgeContext,
  { authors }: DemoCast,
  practice: { id: string }[],
): Promise<number> {
  let added = 0
  for (const { by, name, file, language } of SOLUTIONS) {
    const problem = await findProblem(judge.db.primary, 'id', practice[PRACTICE_PROBLEMS.indexOf(name)]?.id ?? '')
    if (!problem) continue
    const source = await readFile(join(packagePath('demo/problems'), name, 'submissions/accepted', file), 'utf8')
    const row: SubmissionRow = {
      ...{ id: judge.newId(), problem_id: problem.id, author_id: authors[by].id, language, judging_id: judge.newId() },
      ...{ verdict: null, score: null, is_shared: 1, created_at: judge.clock.now() },
      ...{ contest_id: null, assignment_id: null, is_withheld: 0 },
    }
    added += await judge.db.transaction(async (tx) => {
      // Of two runs at once, the second waits here and then sees the submission of the first.
      await advanceSolver(tx, row.author_id, 0)
      if ((await selectOwnVerdicts(tx, row.author_id, [problem.id])).length > 0) return 0
      await insertSubmission(tx, row, source)
      const judging = { id: row.judging_id, submission_id: row.id, number: 1, created_at: row.created_at }
      await insertJudging(tx, { ...judging, problem_version: problem.version })
      await recordResult(judge, tx, judging.id, ACCEPTED)
      return 1
    })
  }
  return added
}

export interface DemoSolve {
  author: User
  problemId: string
  slug: string
}

/** Empty until the solutions are added. */
export async function findDemoSolves({ db }: JudgeContext, { authors }: DemoCast): Promise<DemoSolve[]> {
  const solves: DemoSolve[] = []
  for (const { by, name } of SOLUTIONS) {
    const problem = await findProblem(db.primary, 'slug', name)
    if (problem && (await selectOwnVerdicts(db.primary, authors[by].id, [problem.id])).length > 0)
      solves.push({ author: authors[by], problemId: problem.id, slug: name })
  }
  return solves
}
