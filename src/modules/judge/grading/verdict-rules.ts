import type { TestReason } from '../../../contracts/judge/submissions.ts'
import type { Verdict } from '../../../contracts/verdicts.ts'
import type { Run } from '../sandbox/index.ts'
import { ProblemFault } from './problem-fault.ts'
import type { Task } from './task.ts'
import type { Mismatch } from './token-checker.ts'

/** Of a problem without scores. */
export const FULL_SCORE = 100
/** testlib prints its points rounded. */
const POINTS_TOLERANCE = 1e-6

/** An ICPC validator's score, testlib's points, or a share of what the test is worth. */
export interface Points {
  kind: 'score' | 'points' | 'share'
  value: number
}

export interface Ruling {
  verdict: Verdict
  reason: TestReason | null
  points?: Points
  checkerMessage?: string
}

const LIMIT_RULINGS: Record<NonNullable<Run['exceeded']>, Ruling> = {
  cpu: { verdict: 'TLE', reason: { code: 'cpu_limit' } },
  idle: { verdict: 'TLE', reason: { code: 'idle_limit' } },
  memory: { verdict: 'MLE', reason: { code: 'memory_limit' } },
  output: { verdict: 'OLE', reason: { code: 'output_limit' } },
  disk: { verdict: 'OLE', reason: { code: 'disk_limit' } },
  threads: { verdict: 'RE', reason: { code: 'thread_limit' } },
}

/** Undefined when the run ended well, so that its output decides. A limit outranks the crash that it causes. */
export function ruleOnRun({
  exceeded,
  exitCode,
  signal,
}: Pick<Run, 'exceeded' | 'exitCode' | 'signal'>): Ruling | undefined {
  if (exceeded) return LIMIT_RULINGS[exceeded]
  if (signal) return { verdict: 'RE', reason: { code: 'signal', signal } }
  if (exitCode !== 0) return { verdict: 'RE', reason: { code: 'exit_code', exit_code: exitCode } }
  return undefined
}

/** On a secret test, nothing is quoted: the answer is secret, and the output could repeat the input. */
export function ruleOnOutput(mismatch: Mismatch | undefined, isSample: boolean): Ruling {
  if (!mismatch) return { verdict: 'AC', reason: null }
  if (!isSample) return { verdict: 'WA', reason: { code: 'secret_mismatch' } }
  return { verdict: 'WA', reason: { code: 'mismatch', ...mismatch } }
}

/**
 * testlib's points are an accepted answer's only if they reach what the test is worth.
 * `worth` is undefined in a problem without scores.
 */
export function ruleOnWorth(ruling: Ruling, worth: number | undefined): Ruling {
  if (ruling.points?.kind !== 'points') return ruling
  if (worth === undefined) throw new ProblemFault('The checker gave points, but the problem has no scores.')
  if (ruling.points.value >= worth - POINTS_TOLERANCE) return ruling
  return { ...ruling, verdict: 'WA', reason: { code: ruling.points.value > 0 ? 'partial' : 'rejected' } }
}

/** Null if there is no bound. */
export function maxScoreOf({ scoring }: Pick<Task, 'scoring'>): number | null {
  return scoring ? scoring.maxScore : FULL_SCORE
}
