import { z } from 'zod'
import type { Task } from '../../grading/task.ts'
import { checkingFaultOf } from '../checking.ts'
import { MIB, PACKAGE_LIMITS } from '../limits.ts'
import type { PackagedProblem, PackagedSolution } from '../packaged-problem.ts'
import { invalid, shorten, unsupported } from '../refusals.ts'
import type { Scratch } from '../scratch.ts'
import { checkSettings } from '../settings-file.ts'
import { imagesIn, publishable, type StatementDraft } from '../statement-drafts.ts'
import { mapTaskFiles } from '../task-files.ts'
import { testFilePreparer } from '../test-data.ts'
import {
  checkSize,
  filesUnder,
  findFile,
  type PackageFile,
  type PackageFolder,
  pathWithin,
  readTextFile,
} from '../tree.ts'
import { SUPPLEMENT_NAME, SUPPLEMENT_VERSION, Supplement } from './schema.ts'
import { structureFaultOf } from './structure.ts'

const MAX_BYTES = 16 * MIB

export interface Supplied extends Pick<Supplement, 'title' | 'difficulty' | 'outputLimitKb'> {
  /** The problem's folder without the statements and solutions below, to be read by the format's rules. */
  rest: PackageFolder
  judging?: Omit<Task, 'limits'>
  drafts: StatementDraft[]
  assets: PackagedProblem['assets']
  solutions: PackagedSolution[]
}

interface Source {
  folder: PackageFolder
  path: string
  fileAt(path: string, maxBytes?: number): PackageFile
}

export async function readSupplement(folder: PackageFolder, scratch: Scratch, notes: string[]): Promise<Supplied> {
  const own = folder.files.get(SUPPLEMENT_NAME)
  if (!own) return { rest: folder, drafts: [], assets: [], solutions: [] }
  const { version: _, statements, judging, copies = [], ...stated } = await parse(own)
  function fileAt(path: string, maxBytes = Infinity): PackageFile {
    const file = findFile(folder, path)
    if (!file) throw invalid(own?.path ?? '', `it names ${shorten(path)}, which is missing`)
    checkSize(file, maxBytes)
    return file
  }

  const named = new Map(stated.assets.map(({ name, file }) => [name, fileAt(file)]))
  const assets: Supplied['assets'] = []
  for (const [name, file] of named) assets.push({ name, file: await publishable(file) })
  const images = new Map([...imagesIn(folder.folders.get('statement')), ...named])
  const drafts: StatementDraft[] = []
  for (const { format, file: path, ...naming } of statements) {
    const file = fileAt(path)
    const common = { ...naming, path: file.path }
    if (format === 'pdf') drafts.push({ ...common, format, file })
    else drafts.push({ ...common, format, images, source: await readTextFile(file, PACKAGE_LIMITS.statementBytes) })
  }
  const solutions: PackagedSolution[] = []
  for (const solution of stated.solutions) {
    solutions.push({ ...solution, file: await fileAt(solution.file, PACKAGE_LIMITS.solutionBytes).content.localPath() })
  }
  const rest = without(folder, new Set([...statements, ...stated.solutions].map(({ file }) => fileAt(file))))
  const supplied = { ...stated, rest, drafts, assets, solutions }
  if (!judging) return supplied
  notes.push(
    `${SUPPLEMENT_NAME} sets the order, checking and scores of the tests, in place of the settings under data/.`,
  )
  return { ...supplied, judging: await readJudging({ folder, path: own.path, fileAt }, judging, copies, scratch) }
}

async function parse(file: PackageFile): Promise<Supplement> {
  const text = await readTextFile(file, MAX_BYTES)
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch (error) {
    throw invalid(file.path, `this is not valid JSON (${shorten((error as Error).message)})`)
  }
  // Before the other keys: a later version may give them other shapes.
  const { version } = checkSettings(file.path, value, z.object({ version: z.int() }))
  if (version !== SUPPLEMENT_VERSION) throw unsupported(file.path, `files of version ${version}`)
  return checkSettings(file.path, value, Supplement)
}

async function readJudging(
  { folder, path, fileAt }: Source,
  judging: Omit<Task, 'limits'>,
  copies: string[],
  scratch: Scratch,
): Promise<Omit<Task, 'limits'>> {
  const fault = structureFaultOf(judging) ?? checkingFaultOf(judging)?.[2]
  if (fault) throw invalid(path, shorten(fault))
  const inputs = judging.groups.flatMap(({ tests }) => tests.map(({ input }) => input))
  const listed = new Set([...inputs, ...copies])
  const lost = filesUnder(folder).find((file) => {
    const within = pathWithin(folder, file)
    return /^data\/(sample|secret)\/.*\.in$/i.test(within) && !listed.has(within)
  })
  if (lost) throw invalid(lost.path, `this test is not listed in ${SUPPLEMENT_NAME}`)

  const sources = new Set(
    [judging.checkerProgram, judging.interactor].flatMap((each) => each?.files.map(({ file }) => file) ?? []),
  )
  const prepare = testFilePreparer(scratch)
  return mapTaskFiles(judging, async (file) =>
    sources.has(file) ? fileAt(file, PACKAGE_LIMITS.solutionBytes).content.localPath() : prepare(fileAt(file)),
  )
}

function without(folder: PackageFolder, gone: Set<PackageFile>): PackageFolder {
  const folders = [...folder.folders].map(([name, child]) => [name, without(child, gone)] as const)
  return {
    ...folder,
    files: new Map([...folder.files].filter(([, file]) => !gone.has(file))),
    folders: new Map(folders.filter(([, child]) => child.files.size + child.folders.size > 0)),
  }
}
