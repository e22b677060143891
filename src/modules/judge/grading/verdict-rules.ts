import type { Verdict } from '../../../contracts/verdicts.ts'
import type { Run } from '../sandbox/index.ts'
import type { Grading, TestResult } from './grader-types.ts'
import type { Mismatch } from './token-checker.ts'

export interface Ruling {
  verdict: Verdict
  message: string
}

const LIMIT_RULINGS: Record<NonNullable<Run['exceeded']>, Ruling> = {
  cpu: { verdict: 'TLE', message: 'Used too much CPU time' },
  idle: { verdict: 'TLE', message: 'Slept or waited for too long' },
  memory: { verdict: 'MLE', message: 'Needed too much memory' },
  output: { verdict: 'OLE', message: 'Wrote too much output' },
  disk: { verdict: 'OLE', message: 'Wrote too much to files' },
  threads: { verdict: 'RE', message: 'Started too many threads' },
}

/** Undefined when the run ended well, so that its output decides. A limit outranks the crash that it causes. */
export function ruleOnRun({
  exceeded,
  exitCode,
  signal,
}: Pick<Run, 'exceeded' | 'exitCode' | 'signal'>): Ruling | undefined {
  if (exceeded) return LIMIT_RULINGS[exceeded]
  if (signal) return { verdict: 'RE', message: `Ended by ${signal}` }
  if (exitCode !== 0) return { verdict: 'RE', message: `Exit code ${exitCode}` }
  return undefined
}

/** On a secret test, nothing is quoted: the answer is secret, and the output could repeat the input. */
export function ruleOnOutput(mismatch: Mismatch | undefined, isSample: boolean): Ruling {
  if (!mismatch) return { verdict: 'AC', message: '' }
  if (!isSample) return { verdict: 'WA', message: 'The output differs from the answer' }
  return { verdict: 'WA', message: `Line ${mismatch.line}: expected ${mismatch.expected}, found ${mismatch.found}` }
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
