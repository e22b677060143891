import type { Verdict } from '../../../contracts/verdicts.ts'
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
  /** The images and PDFs that the statements refer to, by the name that they use. */
  assets: { name: string; file: string }[]
  solutions: PackagedSolution[]
  credit: { author: string | null; source: string | null; license: string | null }
  /** What was assumed or ignored, for the importer to show. */
  notes: string[]
}

export interface PackagedStatement {
  /** Such as `en` or `pt-BR`. */
  language: string
  title: string | null
  format: 'markdown' | 'latex' | 'pdf'
  /** Markdown and LaTeX are UTF-8 here, however they were saved, and are known to render. */
  file: string
}

export interface PackagedSolution {
  /** From the problem's folder, such as `submissions/accepted/sum.py`. */
  path: string
  file: string
  expected: Verdict
}
