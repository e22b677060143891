import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import type { Credit } from '../../../contracts/judge/problems.ts'
import type { Blobs } from '../../../platform/blobs/blobs.ts'
import type { Task } from '../grading/index.ts'
import type { PackagedProblem, PackagedSolution, Timing } from '../packages/index.ts'
import { readText } from '../statements/decode-text.ts'
import { timedSolutions } from '../verification/index.ts'
import { listTaskFiles, mapTaskFiles, outlineTask, type TaskOutline } from './stored-task.ts'
import type { ProblemFileRow, StatementRow } from './tables.ts'

/** Takes a local file and gives its key in the file store. */
type KeyOf = (file: string) => Promise<string>

/** A packaged problem whose files are stored. Equal packages give equal values, wherever they were read from. */
export interface StagedProblem {
  slug: string
  title: string
  titles: Record<string, string>
  credit: Credit
  task: Task
  outline: TaskOutline
  /** The source of a PDF is its key. */
  statements: Pick<StatementRow, 'language' | 'format' | 'source'>[]
  files: Pick<ProblemFileRow, 'kind' | 'name' | 'blob_key' | 'expected'>[]
  /** What the time limit is to follow from, if the package leaves it open. Each `file` is a key. */
  timed?: { timing: Timing; solutions: PackagedSolution[] }
}

/** Stores files and writes no row, so until the import commits, nothing refers to them. */
export function stageProblem(blobs: Blobs, problem: PackagedProblem, signal: AbortSignal): Promise<StagedProblem> {
  // Opened only once it is read, since a stream that fails with no reader ends the process.
  async function* contentOf(file: string): AsyncIterable<Uint8Array> {
    signal.throwIfAborted()
    yield* createReadStream(file, { signal })
  }
  return stage(
    problem,
    oncePerFile(async (file) => (await blobs.put('judge', contentOf(file))).key),
  )
}

/** What staging would store, in bytes. */
export async function measureProblem(problem: PackagedProblem): Promise<number> {
  const others = [...problem.statements, ...problem.assets, ...problem.solutions].map(({ file }) => file)
  let sizeBytes = 0
  for (const file of new Set([...listTaskFiles(problem.task), ...others])) sizeBytes += (await stat(file)).size
  return sizeBytes
}

/** The owner is part of it, so that nobody reaches another's hidden problem by uploading a copy. */
export function importKeyOf(ownerId: string | null, { outline: _derived, ...content }: StagedProblem): string {
  return createHash('sha256')
    .update(JSON.stringify([ownerId, content]))
    .digest('hex')
}

async function stage(problem: PackagedProblem, keyOf: KeyOf): Promise<StagedProblem> {
  const statements: StagedProblem['statements'] = []
  for (const { language, format, file } of problem.statements) {
    const source = format === 'pdf' ? await keyOf(file) : (await readText(file)).replaceAll('\0', '')
    statements.push({ language, format, source })
  }
  const files: StagedProblem['files'] = []
  for (const { name, file } of problem.assets) {
    files.push({ kind: 'asset', name, blob_key: await keyOf(file), expected: null })
  }
  for (const { path, file, expected } of problem.solutions) {
    files.push({ kind: 'solution', name: path, blob_key: await keyOf(file), expected })
  }
  const solutions: PackagedSolution[] = []
  for (const each of timedSolutions(problem.solutions)) solutions.push({ ...each, file: await keyOf(each.file) })
  return {
    ...(problem.timing && { timed: { timing: problem.timing, solutions } }),
    slug: problem.slug,
    title: problem.title,
    titles: Object.fromEntries(problem.statements.flatMap(({ language, title }) => (title ? [[language, title]] : []))),
    credit: problem.credit,
    task: await mapTaskFiles(problem.task, keyOf),
    outline: await outlineTask(problem.task, keyOf),
    statements,
    files,
  }
}

function oncePerFile(keyOf: KeyOf): KeyOf {
  const keys = new Map<string, Promise<string>>()
  return (file) => {
    const key = keys.get(file) ?? keyOf(file)
    keys.set(file, key)
    return key
  }
}
