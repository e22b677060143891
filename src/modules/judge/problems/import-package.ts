import { Refusal } from '../../../contracts/errors.ts'
import type { ImportResult, ProblemVisibility } from '../../../contracts/judge/problems.ts'
import type { Sql } from '../../../platform/db/database.ts'
import { foldForSearch } from '../../../platform/db/search.ts'
import { withPrivateFolder } from '../../../platform/temp-folders.ts'
import type { JudgeContext } from '../context.ts'
import type { PackagedProblem, Timing } from '../packages/index.ts'
import type { JudgeTables } from '../tables.ts'
import { type Inference, withTimeLimit } from '../verification/index.ts'
import { importKeyOf, measureProblem, type StagedProblem, stageProblem } from './stage-problem.ts'
import {
  addUsedBytes,
  findProblem,
  insertFiles,
  insertProblemIfFree,
  insertStatements,
  insertVersion,
  readUsedBytes,
  updateProblem,
} from './store.ts'
import type { ProblemFileRow, ProblemRow, StatementRow } from './tables.ts'
import { timeSolutions } from './time-upload.ts'

const GIB = 1024 ** 3
export const OWNER_QUOTA_BYTES = 20 * GIB
const MAX_SLUG_LENGTH = 64
const NUMBERED_SLUGS = 20

export interface ImportOptions {
  ownerId: string | null
  visibility: ProblemVisibility
  areSolutionsOpen?: boolean
  /** Hides the problem if it is already there. Importing again never publishes one. */
  hidesExisting?: boolean
  /** The name of an uploaded file. */
  name?: string
  /** Runs a package's solutions, where they set its time limit. Without it, a job does so after the import. */
  inferTimeLimit?(problem: PackagedProblem & { timing: Timing }): Promise<Inference>
}

interface Candidate {
  staged: StagedProblem
  importKey: string
  sizeBytes: number
  notes: string[]
}

/** One transaction adds every problem of the package. None that exists is ever overwritten. */
export async function importPackage(judge: JudgeContext, path: string, options: ImportOptions): Promise<ImportResult> {
  const candidates = await stagePackage(judge, path, options)
  judge.stopping.throwIfAborted()
  return judge.db.transaction(async (tx) => {
    const problems: ImportResult['problems'] = []
    let addedBytes = 0
    for (const candidate of candidates) {
      const { row, isNew } = await addProblem(judge, tx, candidate, options)
      if (isNew) addedBytes += candidate.sizeBytes
      const { timed, task } = candidate.staged
      if (isNew && timed) {
        await judge.jobs.enqueue(tx, timeSolutions, { problemId: row.id, version: row.version, ...timed })
        const seconds = task.limits.timeLimitMs / 1000
        candidate.notes.push(`The time limit is ${seconds} s until a worker has timed the package's solutions.`)
      }
      const { id, slug, title, visibility } = row
      problems.push({ id, slug, title, visibility, is_new: isNew, notes: candidate.notes })
    }
    if (options.ownerId !== null) requireWithinQuota(await addUsedBytes(tx, options.ownerId, addedBytes))
    return { problems }
  })
}

function requireWithinQuota(bytes: number): void {
  if (bytes <= OWNER_QUOTA_BYTES) return
  throw new Refusal('problem_quota_exceeded', `One account's problems may hold ${OWNER_QUOTA_BYTES / GIB} GiB`)
}

async function stagePackage(judge: JudgeContext, path: string, options: ImportOptions): Promise<Candidate[]> {
  const { ownerId, name } = options
  return withPrivateFolder(async (scratch) => {
    const problems = await judge.reader.call('readPackage', path, name, scratch)
    judge.stopping.throwIfAborted()
    const measured = await Promise.all(
      problems.map(async (problem) => ({ problem, sizeBytes: await measureProblem(problem) })),
    )
    const addedBytes = measured.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0)
    // Only spares storing the files. The transaction decides.
    if (ownerId !== null) requireWithinQuota((await readUsedBytes(judge.db.primary, ownerId)) + addedBytes)
    const candidates: Candidate[] = []
    for (const { problem, sizeBytes } of measured) {
      const staged = await stageProblem(judge.blobs, problem, judge.stopping)
      // The key comes before any timing, which differs from run to run.
      const candidate = { staged, importKey: importKeyOf(ownerId, staged), sizeBytes, notes: problem.notes }
      candidates.push(await withTiming(judge, candidate, problem, options))
    }
    return candidates
  })
}

async function withTiming(
  { db }: JudgeContext,
  candidate: Candidate,
  problem: PackagedProblem,
  { inferTimeLimit }: ImportOptions,
): Promise<Candidate> {
  const { timed, ...staged } = candidate.staged
  if (!timed || !inferTimeLimit) return candidate
  // Only spares the runs. The transaction decides whether the problem is new.
  if (await findProblem(db.primary, 'import_key', candidate.importKey)) return candidate
  const { timeLimitMs, note } = await inferTimeLimit({ ...problem, timing: timed.timing })
  const task = withTimeLimit(staged.task, timeLimitMs)
  const outline = { ...staged.outline, limits: task.limits }
  return { ...candidate, staged: { ...staged, task, outline }, notes: [...candidate.notes, note] }
}

async function addProblem(
  judge: JudgeContext,
  tx: Sql<JudgeTables>,
  candidate: Candidate,
  options: ImportOptions,
): Promise<{ row: ProblemRow; isNew: boolean }> {
  const { staged, importKey } = candidate
  const id = judge.newId()
  for (const slug of slugChoices(staged.slug, id)) {
    const row: ProblemRow = {
      id,
      slug,
      owner_id: options.ownerId,
      import_key: importKey,
      visibility: options.visibility,
      are_solutions_open: options.areSolutionsOpen ? 1 : 0,
      title: staged.title,
      titles: JSON.stringify(staged.titles),
      search_text: foldForSearch([slug, staged.title, ...Object.values(staged.titles)].join('\n')),
      credit: JSON.stringify(staged.credit),
      version: 1,
      submission_count: 0,
      accepted_count: 0,
      created_at: judge.clock.now(),
    }
    if (await insertProblemIfFree(tx, row)) {
      await addContent(judge, tx, row, candidate)
      return { row, isNew: true }
    }
    const same = await findProblem(tx, 'import_key', importKey)
    if (same) {
      return {
        row: options.hidesExisting ? await updateProblem(tx, same.id, { visibility: 'hidden' }) : same,
        isNew: false,
      }
    }
  }
  throw new Error(`No slug is free for ${staged.slug}`)
}

/** `sum`, `sum-2`, `sum-3`… and at last one that ends in the problem's own id. */
function slugChoices(slug: string, id: string): string[] {
  const endings = [...Array.from({ length: NUMBERED_SLUGS - 1 }, (_, index) => String(index + 2)), id]
  const withEnding = (ending: string): string =>
    `${slug.slice(0, MAX_SLUG_LENGTH - ending.length - 1).replace(/-$/, '')}-${ending}`
  return [slug, ...endings.map(withEnding)]
}

async function addContent(
  { newId }: JudgeContext,
  tx: Sql<JudgeTables>,
  { id: problem_id, slug, version, created_at }: ProblemRow,
  { staged, sizeBytes }: Candidate,
): Promise<void> {
  const files: ProblemFileRow[] = staged.files.map((file) => ({ ...file, id: newId(), problem_id }))
  const statements = staged.statements.map((statement, position): StatementRow => {
    const row = { ...statement, id: newId(), problem_id, position }
    if (statement.format !== 'pdf') return row
    const id = newId()
    const name = `${slug}.${statement.language}.pdf`
    files.push({ id, problem_id, kind: 'statement', name, blob_key: statement.source, expected: null })
    return { ...row, source: id }
  })
  const task = JSON.stringify(staged.task)
  const outline = JSON.stringify(staged.outline)
  await insertVersion(tx, { problem_id, version, task, outline, size_bytes: sizeBytes, created_at })
  await insertStatements(tx, statements)
  await insertFiles(tx, files)
}
