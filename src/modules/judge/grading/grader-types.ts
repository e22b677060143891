import type { TestReason } from '../../../contracts/judge.ts'
import type { Verdict } from '../../../contracts/verdicts.ts'
import type { LanguageStatus } from '../languages/index.ts'
import type { SandboxOptions, SandboxStatus } from '../sandbox/index.ts'
import type { Task } from './task.ts'

export type GraderOptions = SandboxOptions

export interface Grader {
  sandbox: SandboxStatus
  /** Every known language, the ones that do not work here included. */
  languages: LanguageStatus[]
  /**
   * Throws `SandboxError` for a fault of the judge, which is worth another try, and the signal's reason on abort.
   * Either way no process or file is left behind. Several may run at once.
   */
  grade(request: GradeRequest): Promise<Grading>
}

export interface GradeRequest {
  task: Task
  languageId: string
  source: string | Uint8Array
  signal?: AbortSignal
  onProgress?(progress: Progress): void
}

export type Progress = { status: 'compiling' } | { status: 'running'; testsDone: number; testsTotal: number }

export interface Grading {
  verdict: Verdict
  /** From 0 to 100. */
  score: number
  /** The CPU time of the slowest test. */
  timeMs: number
  /** The highest peak of any test. */
  memoryKb: number
  compileOutput: string
  backend: string
  /** The tests that ran, in order. */
  tests: TestResult[]
}

export interface TestResult {
  name: string
  isSample: boolean
  verdict: Verdict
  timeMs: number
  memoryKb: number
  /** Null for AC. It quotes output and answer for samples only. */
  reason: TestReason | null
  /** The reason in English. */
  message: string
  /** The beginning of what the program printed, for samples only: elsewhere it could carry the secret input. */
  stdout: string
  stderr: string
}
