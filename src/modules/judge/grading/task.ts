/**
 * All that grading needs to know about a problem. `File` is how a file is named: a local path while
 * grading, a key in the file store when the task is stored as a version of a problem.
 */
export interface Task<File = string> {
  limits: Limits
  /** In judging order, samples first. */
  groups: TestGroup<File>[]
}

export interface Limits {
  timeLimitMs: number
  memoryLimitKb: number
  outputLimitKb: number
}

export interface TestGroup<File = string> {
  /** Such as `sample`, `secret` or `secret/small`. */
  name: string
  /** Anyone who can see the problem may see a sample's input and answer. */
  isSample: boolean
  checker: Checker
  tests: TestCase<File>[]
}

export interface TestCase<File = string> {
  /** Unique in the task, such as `secret/01`. */
  name: string
  input: File
  answer: File
}

export type Checker = TokenChecker

/** The ICPC default output validator. */
export interface TokenChecker {
  kind: 'tokens'
  caseSensitive: boolean
  spaceSensitive: boolean
  absoluteTolerance: number | null
  relativeTolerance: number | null
}
