import type { TestReason } from '../../../contracts/judge/submissions.ts'
import type { Verdict } from '../../../contracts/verdicts.ts'
import type { Language, LanguageStatus } from '../languages/index.ts'
import type { SandboxOptions, SandboxStatus } from '../sandbox/index.ts'
import type { Resources } from './resources.ts'
import type { Task } from './task.ts'

export interface GraderOptions extends SandboxOptions {
  /** By default, the built-in ones. */
  languages?: readonly Language[]
  /** What is left out is measured. */
  resources?: Partial<Resources>
  /** Ends the self-tests under way, which then throw its reason. */
  signal?: AbortSignal
}

export interface Grader {
  sandbox: SandboxStatus
  resources: Resources
  /** The id of a file's language, among the operator's too. */
  languageOfFile(fileName: string): string | undefined
  /** Whether a language works here. Its self-test runs at the first need, once. */
  examine(languageId: string): Promise<LanguageStatus>
  /** The same, but a slow self-test is not begun or awaited: the status is then pending. */
  examineQuickly(languageId: string): Promise<LanguageStatus>
  /**
   * A fault of the problem is the verdict JE. Throws `SandboxError` for a fault of the judge, which is worth another try, and the signal's reason on abort.
   * Either way no process or file is left behind. Several may run at once: each waits
   * until a slot and its memory are free. A task that this machine can never judge is JE.
   */
  grade(request: GradeRequest): Promise<Grading>
}

export interface GradeRequest {
  task: Task
  languageId: string
  source: string | Uint8Array
  signal?: AbortSignal
  /** How much of a sample's output and error output is kept. Left out, it is 4 KiB. */
  excerptBytes?: number
  onProgress?(progress: Progress): void
}

export type Progress = { status: 'compiling' } | { status: 'running'; testsDone: number; testsTotal: number }

export interface Grading {
  verdict: Verdict
  score: number
  /** 100 for a problem without scores, and null for one whose scores have no bound. */
  maxScore: number | null
  /** The CPU time of the slowest test. */
  timeMs: number
  /** The highest peak of any test. */
  memoryKb: number
  compileOutput: string
  backend: string
  /** The tests that ran, in order. */
  tests: TestResult[]
  /** The groups of a scored problem, parents first. */
  groups: GroupResult[]
  /** For JE: what is wrong with the problem. It may quote a secret test, and names none of the server's files. */
  fault: string | null
}

export interface GroupResult {
  name: string
  /** 0 for a group that no other holds. */
  depth: number
  /** Null if it was not run. */
  verdict: Verdict | null
  score: number
  maxScore: number | null
}

export interface TestResult {
  name: string
  /** Its place among the task's tests, from 1. */
  number: number
  isSample: boolean
  verdict: Verdict
  timeMs: number
  memoryKb: number
  /** Null for AC. It quotes output and answer for samples only. */
  reason: TestReason | null
  /** The reason in English. */
  message: string
  /** What a checker or an interactor said. It may quote the test. */
  checkerMessage: string
  /** The beginning of what the program printed, for samples only: elsewhere it could carry the secret input. */
  stdout: string
  stderr: string
}
