import type { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import type { Page, PageQuery } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { SampleParams, Solution, SolutionSummary } from '../../../contracts/judge/problems.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import type { User } from '../../accounts/index.ts'
import { canSeeOnSite, requireReadableProblem } from '../contests/competing/problem-access.ts'
import type { JudgeContext } from '../context.ts'
import { languageOfFile } from '../languages/index.ts'
import type { PackagedSolution } from '../packages/index.ts'
import { decodeText } from '../statements/index.ts'
import { canReadSolutions, requireProblem } from './access.ts'
import { findFile, loadOutline, selectFiles } from './store.ts'
import type { ProblemFileRow, ProblemRow } from './tables.ts'

export interface OpenedFile {
  name: string
  content: Readable
}

/** A picture, a PDF or an attachment. No test has a row among these files, so none can be asked for. */
export async function openStatementFile(
  judge: JudgeContext,
  viewer: User | undefined,
  idOrSlug: string,
  fileId: string,
): Promise<OpenedFile> {
  const problem = await requireReadableProblem(judge, viewer, idOrSlug)
  const file = await findFile(judge.db.primary, problem.id, fileId, ['asset', 'statement'])
  if (!file) throw new Refusal('not_found', 'The problem has no such file')
  return { name: file.name, content: await judge.blobs.open(file.blob_key) }
}

export async function openSampleFile(
  judge: JudgeContext,
  viewer: User | undefined,
  { id, number, part }: SampleParams,
): Promise<OpenedFile> {
  const problem = await requireReadableProblem(judge, viewer, id)
  const sample = (await loadOutline(judge.db.primary, problem.id, problem.version)).samples[number - 1]
  if (!sample) throw new Refusal('not_found', 'The problem has no such sample')
  const name = `${canSeeOnSite(viewer, problem) ? problem.slug : 'sample'}-${number}.${part === 'input' ? 'in' : 'ans'}`
  return { name, content: await judge.blobs.open(sample.blobKeys[part]) }
}

/** Its `file` is a key. */
export function toStoredSolution({ id, name, blob_key, expected, terms }: ProblemFileRow): PackagedSolution {
  if (expected === null) throw new Error(`The file ${id} is not a solution`)
  return { path: name, file: blob_key, expected, ...JSON.parse(terms ?? '{}') }
}

export function toSolutionSummary(row: ProblemFileRow): SolutionSummary {
  const { path, expected } = toStoredSolution(row)
  return { id: row.id, path, language: languageOfFile(path) ?? null, expected }
}

async function requireSolutionsOf(
  judge: JudgeContext,
  viewer: User | undefined,
  idOrSlug: string,
): Promise<ProblemRow> {
  const problem = await requireProblem(judge, viewer, idOrSlug)
  if (!(await canReadSolutions(judge, viewer, problem)))
    throw new Refusal('not_found', "This problem's solutions are not open")
  return problem
}

export async function listSolutions(
  judge: JudgeContext,
  viewer: User | undefined,
  idOrSlug: string,
  { cursor, limit }: PageQuery,
): Promise<Page<SolutionSummary>> {
  const problem = await requireSolutionsOf(judge, viewer, idOrSlug)
  const rows = await selectFiles(judge.db.primary, problem.id, 'solution', {
    after: idCursor(cursor),
    limit: limit + 1,
  })
  return toPage(rows, limit, (row) => row.id, toSolutionSummary)
}

export async function showSolution(
  judge: JudgeContext,
  viewer: User | undefined,
  idOrSlug: string,
  fileId: string,
): Promise<Solution> {
  const problem = await requireSolutionsOf(judge, viewer, idOrSlug)
  const file = await findFile(judge.db.primary, problem.id, fileId, ['solution'])
  if (!file) throw new Refusal('not_found', 'The problem has no such solution')
  return { ...toSolutionSummary(file), source: decodeText(await buffer(await judge.blobs.open(file.blob_key))) }
}
