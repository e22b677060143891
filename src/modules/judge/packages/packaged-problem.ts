import type { Expectation, Verdict } from '../../../contracts/verdicts.ts'
import type { Task } from '../grading/task.ts'

export interface OpenedPackage {
  /** At least one. */
  problems: PackagedProblem[]
  /** Removes what was unpacked. No `file` may be read after it. */
  close(): Promise<void>
}

/** A problem in any format. Every `file` is a local path whose own name means nothing beyond its extension. */
export interface PackagedProblem {
  /** Lower-case ASCII letters, digits and hyphens, at most 64, and the same at every reading. */
  slug: string
  title: string
  task: Task
  /** One for each language, English first. */
  statements: PackagedStatement[]
  /** Pictures and attachments, by the name that the statements use. */
  assets: { name: string; file: string }[]
  solutions: PackagedSolution[]
  /** Solutions that no language here could judge, such as those of several files. */
  skippedSolutions?: SkippedSolution[]
  /** Set when the package leaves the time limit to its solutions. The task then holds a default. */
  timing?: Timing
  credit: { author: string | null; source: string | null; license: string | null }
  /** Distinct, each one trimmed line, within `PACKAGE_LIMITS`. */
  tags: string[]
  /** From 1 to 10. Of the formats, only Hydro has one. */
  difficulty?: number
  /** What was assumed or ignored, for the importer to show. */
  notes: string[]
}

export interface PackagedStatement {
  /** Such as `en` or `pt-BR`. */
  language: string
  title: string | null
  format: 'markdown' | 'latex' | 'html' | 'pdf'
  /** Text is UTF-8 here, however it was saved, and is known to render. */
  file: string
}

export interface PackagedSolution {
  /** From the problem's folder, such as `submissions/accepted/sum.py`. */
  path: string
  file: string
  /** Without `rules`, this is all that is checked. */
  expected: Expectation
  /** All must hold. They replace the check of `expected`, unless that is `partial`. */
  rules?: SolutionRule[]
  /** Overrides the file's extension. It may name a language that the judge lacks, such as `python2`. */
  language?: string
}

export interface SolutionRule {
  /** The tests that the rule is about, and what the package calls them. Left out, they are all. */
  tests?: { label: string; names: string[]; groups?: string[] }
  /** The submission's own verdict is one of these. */
  overall?: Verdict[]
  /** Every test has one of these verdicts. */
  permitted?: Verdict[]
  /** At least one test has one of these. */
  required?: Verdict[]
  /** The least and the most points: of each of `tests.groups`, or else of the submission. */
  score?: [number, number]
  /** The checker says this of at least one test. */
  message?: string
  /** The slowest of these tests is a lower bound of the time limit. */
  boundsTimeLimit?: boolean
}

export interface SkippedSolution {
  path: string
  expected: Expectation
  reason: string
}

/** The limit is the least multiple of `resolutionMs` that is at least `multiplier` times the slowest run. */
export interface Timing {
  multiplier: number
  resolutionMs: number
}
