import { createHash } from 'node:crypto'
import { createReadStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import type { Credit } from '../../../contracts/judge/problems.ts'
import type { Blobs, StoredBlob } from '../../../platform/blobs/blobs.ts'
import type { Task } from '../grading/index.ts'
import type { PackagedProblem, PackagedSolution, Timing } from '../packages/index.ts'
import { readText } from '../statements/read-text.ts'
import { timedSolutions } from '../verification/index.ts'
import { type FileSizes, listTaskFiles, mapTaskFiles, outlineTask, type TaskOutline } from './stored-task.ts'
import type { ProblemFileRow, StatementRow } from './tables.ts'

/** A packaged problem whose files are stored. Equal packages give equal values, wherever they were read from. */
export interface StagedProblem {
  slug: string
  title: string
  titles: Record<string, string>
  credit: Credit
  tags: string[]
  difficulty: number | null
  task: Task
  outline: TaskOutline
  /** Of every stored file. */
  sizes: FileSizes
  /** The source of a PDF is its key. */
  statements: Pick<StatementRow, 'language' | 'format' | 'source'>[]
  files: Pick<ProblemFileRow, 'kind' | 'name' | 'blob_key' | 'expected' | 'terms'>[]
  /** What the time limit is to follow from, if the package leaves it open. Each `file` is a key. */
  timed?: { timing: Timing; solutions: PackagedSolution[] }
}

export function storeFile(blobs: Blobs, file: string, signal: AbortSignal): Promise<StoredBlob> {
  // Opened only once it is read, since a stream that fails with no reader ends the process.
  async function* content(): AsyncIterable<Uint8Array> {
    signal.throwIfAborted()
    yield* createReadStream(file, { signal })
  }
  return blobs.put('judge', content())
}

/** What staging would store, in bytes. */
export async function measureProblem(problem: PackagedProblem): Promise<number> {
  const others = [...problem.statements, ...problem.assets, ...problem.solutions].map(({ file }) => file)
  let sizeBytes = 0
  for (const file of new Set([...listTaskFiles(problem.task), ...others])) sizeBytes += (await stat(file)).size
  return sizeBytes
}

/** The owner is part of it, so that nobody reaches another's hidden problem by uploading a copy. */
export function importKeyOf(
  ownerId: string | null,
  { outline: _derived, sizes: _measured, ...content }: StagedProblem,
): string {
  return createHash('sha256')
    .update(JSON.stringify([ownerId, content]))
    .digest('hex')
}

/** Stores files and writes no row, so until the import commits, nothing refers to them. */
export async function stageProblem(
  blobs: Blobs,
  problem: PackagedProblem,
  signal: AbortSignal,
): Promise<StagedProblem> {
  const keys = new Map<string, Promise<string>>()
  const paths = new Map<string, string>()
  const sizes: FileSizes = {}
  async function store(file: string): Promise<string> {
    const { key, sizeBytes } = await storeFile(blobs, file, signal)
    paths.set(key, file)
    sizes[key] = sizeBytes
    return key
  }
  function keyOf(file: string): Promise<string> {
    const key = keys.get(file) ?? store(file)
    keys.set(file, key)
    return key
  }

  const statements: StagedProblem['statements'] = []
  for (const { language, format, file } of problem.statements) {
    const source = format === 'pdf' ? await keyOf(file) : (await readText(file)).replaceAll('\0', '')
    statements.push({ language, format, source })
  }
  const files: StagedProblem['files'] = []
  for (const { name, file } of problem.assets) {
    files.push({ kind: 'asset', name, blob_key: await keyOf(file), expected: null, terms: null })
  }
  for (const { path, file, expected, rules, language } of problem.solutions) {
    files.push({
      kind: 'solution',
      name: path,
      blob_key: await keyOf(file),
      expected,
      terms: JSON.stringify({ rules, language }),
    })
  }
  const solutions: PackagedSolution[] = []
  for (const each of timedSolutions(problem.solutions)) solutions.push({ ...each, file: await keyOf(each.file) })
  const task = await mapTaskFiles(problem.task, keyOf)
  return {
    ...(problem.timing && { timed: { timing: problem.timing, solutions } }),
    slug: problem.slug,
    title: problem.title,
    titles: Object.fromEntries(problem.statements.flatMap(({ language, title }) => (title ? [[language, title]] : []))),
    credit: problem.credit,
    tags: problem.tags,
    difficulty: problem.difficulty ?? null,
    task,
    outline: await outlineTask(task, async (key) => paths.get(key) ?? blobs.localPath(key)),
    sizes,
    statements,
    files,
  }
}
