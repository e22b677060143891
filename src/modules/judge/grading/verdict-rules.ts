import type { TestReason } from '../../../contracts/judge.ts'
import type { Verdict } from '../../../contracts/verdicts.ts'
import type { Run } from '../sandbox/index.ts'
import type { Grading, TestResult } from './grader-types.ts'
import type { Mismatch } from './token-checker.ts'

export interface Ruling {
  verdict: Verdict
  reason: TestReason | null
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

/** The first failure decides. */
export function summarise(tests: TestResult[]): Pick<Grading, 'verdict' | 'score' | 'timeMs' | 'memoryKb'> {
  const verdict = tests.find((test) => test.verdict !== 'AC')?.verdict ?? 'AC'
  return {
    verdict,
    score: verdict === 'AC' ? 100 : 0,
    timeMs: tests.reduce((most, test) => Math.max(most, test.timeMs), 0),
    memoryKb: tests.reduce((most, test) => Math.max(most, test.memoryKb), 0),
  }
}
