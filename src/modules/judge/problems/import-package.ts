import type { ImportResult, ProblemVisibility } from '../../../contracts/judge/problems.ts'
import type { Tx } from '../../../platform/db/database.ts'
import { withPrivateFolder } from '../../../platform/temp-folders.ts'
import type { User } from '../../accounts/index.ts'
import { recallFromEndedContests } from '../contests/setup/problem-store.ts'
import type { JudgeContext } from '../context.ts'
import { recallFromClosedAssignments } from '../courses/assignments/problem-store.ts'
import type { PackagedProblem, Timing } from '../packages/index.ts'
import { PACKAGE_LIMITS } from '../packages/limits.ts'
import { invalid } from '../packages/refusals.ts'
import { rerankSolversOf } from '../ranking/jobs.ts'
import type { JudgeTables } from '../tables.ts'
import { type Inference, withTimeLimit } from '../verification/index.ts'
import { replaceTags } from './list-store.ts'
import { newProblemRow, slugChoices, toVersionRow } from './new-rows.ts'
import { chargeQuota, requireRoom } from './quota.ts'
import { importKeyOf, measureProblem, type StagedProblem, stageProblem } from './stage-problem.ts'
import {
  findProblem,
  insertFiles,
  insertProblemIfFree,
  insertStatements,
  insertVersion,
  updateProblem,
} from './store.ts'
import type { ProblemFileRow, ProblemRow, StatementRow } from './tables.ts'
import { timeSolutions } from './time-upload.ts'

export interface ImportOptions {
  ownerId: string | null
  /** Whoever uploaded it, for the audit log. */
  uploader?: User
  visibility: ProblemVisibility
  areSolutionsOpen?: boolean
  /** Hides the problem if it is already there. Importing again never publishes one. */
  hidesExisting?: boolean
  /** The name of an uploaded file. */
  name?: string
  /** Runs a package's solutions, where they set its time limit. Without it or its answer, a job does so after the import. */
  inferTimeLimit?(problem: PackagedProblem & { timing: Timing }): Promise<Inference | undefined>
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
      if (isNew && options.uploader) await judge.audit.record(tx, options.uploader, 'judge.problem-import', title)
      problems.push({ id, slug, title, visibility, is_new: isNew, notes: candidate.notes })
    }
    await chargeQuota(tx, options.ownerId, addedBytes)
    return { problems }
  })
}

async function stagePackage(judge: JudgeContext, path: string, options: ImportOptions): Promise<Candidate[]> {
  const { ownerId, name } = options
  return withPrivateFolder(async (scratch) => {
    const problems = await judge.reader.call('readPackage', path, name, scratch)
    judge.stopping.throwIfAborted()
    const most = PACKAGE_LIMITS.uploadedProblems
    if (name !== undefined && problems.length > most) {
      throw invalid(name, `an upload may hold ${most} problems; split it, or import it with "tokiba judge import"`)
    }
    const measured = await Promise.all(
      problems.map(async (problem) => ({ problem, sizeBytes: await measureProblem(problem) })),
    )
    const addedBytes = measured.reduce((sum, { sizeBytes }) => sum + sizeBytes, 0)
    await requireRoom(judge, ownerId, addedBytes)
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
  const inference = await inferTimeLimit({ ...problem, timing: timed.timing })
  if (!inference) return candidate
  const { timeLimitMs, note } = inference
  const task = withTimeLimit(staged.task, timeLimitMs)
  const outline = { ...staged.outline, limits: task.limits }
  return { ...candidate, staged: { ...staged, task, outline }, notes: [...candidate.notes, note] }
}

async function addProblem(
  judge: JudgeContext,
  tx: Tx<JudgeTables>,
  candidate: Candidate,
  options: ImportOptions,
): Promise<{ row: ProblemRow; isNew: boolean }> {
  const { staged, importKey, sizeBytes } = candidate
  const id = judge.newId()
  for (const slug of slugChoices(staged.slug, id)) {
    const row = newProblemRow(
      judge,
      { ...staged, id, slug },
      {
        owner_id: options.ownerId,
        import_key: importKey,
        visibility: options.visibility,
        are_solutions_open: options.areSolutionsOpen ? 1 : 0,
        credit: JSON.stringify(staged.credit),
        difficulty: staged.difficulty,
        test_count: staged.outline.testCount,
        size_bytes: sizeBytes,
      },
    )
    if (await insertProblemIfFree(tx, row)) {
      await addContent(judge, tx, row, staged)
      return { row, isNew: true }
    }
    const same = await findProblem(tx, 'import_key', importKey)
    if (same) {
      if (!options.hidesExisting) return { row: same, isNew: false }
      const hidden = await updateProblem(tx, same.id, { visibility: 'hidden' })
      await rerankSolversOf(judge.jobs, tx, same.id)
      if (same.visibility === 'public') {
        await recallFromEndedContests(tx, same, judge.clock.now())
        await recallFromClosedAssignments(tx, same.id, judge.clock.now())
      }
      return { row: hidden, isNew: false }
    }
  }
  throw new Error(`No slug is free for ${staged.slug}`)
}

export async function addContent(
  judge: JudgeContext,
  tx: Tx<JudgeTables>,
  problem: ProblemRow,
  staged: StagedProblem,
): Promise<void> {
  const { id: problem_id, slug, owner_id } = problem
  const toRow = (file: StagedProblem['files'][number]): ProblemFileRow => ({
    ...file,
    id: judge.newId(),
    problem_id,
    size_bytes: staged.sizes[file.blob_key] ?? 0,
  })
  const files = staged.files.map(toRow)
  const statements = staged.statements.map((statement, position): StatementRow => {
    const row = { ...statement, id: judge.newId(), problem_id, position }
    if (statement.format !== 'pdf') return row
    const name = `${slug}.${statement.language}.pdf`
    const pdf = toRow({ kind: 'statement', name, blob_key: statement.source, expected: null, terms: null })
    files.push(pdf)
    return { ...row, source: pdf.id }
  })
  await insertVersion(tx, toVersionRow(judge, problem, staged, { change: 'imported', author_id: owner_id }))
  await insertStatements(tx, statements)
  await insertFiles(tx, files)
  await replaceTags(tx, problem_id, staged.tags)
}
