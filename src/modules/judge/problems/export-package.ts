import { PassThrough, type Readable } from 'node:stream'
import { Refusal } from '../../../contracts/errors.ts'
import type { User } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import type { ProblemToWrite, Written } from '../packages/icpc/write-icpc.ts'
import { canManage, requireProblem, requireTests } from './access.ts'
import { toStoredSolution } from './files.ts'
import { loadTags } from './list-store.ts'
import { inGroupFolders } from './setting/scoring-rules.ts'
import { loadTask, selectFiles, selectStatements } from './store.ts'
import type { ProblemRow } from './tables.ts'

/** The current version as a zip. It holds the secret tests, so only those who manage the problem get it. */
export async function exportPackage(
  judge: JudgeContext,
  user: User,
  idOrSlug: string,
): Promise<{ name: string; differences: string[]; open(): Promise<Readable> }> {
  const problem = await requireProblem(judge, user, idOrSlug)
  if (!canManage(user, problem)) throw new Refusal('not_found', "This problem's package is not open")
  requireTests(problem)
  const { writeIcpc } = await import('../packages/icpc/write-icpc.ts')
  const { files, differences } = writeIcpc(await loadProblem(judge, problem))
  return { name: `${problem.slug}.zip`, differences, open: () => zipOf(judge, problem.slug, files) }
}

/** Each `file` is a key in the file store. */
async function loadProblem({ db }: JudgeContext, problem: ProblemRow): Promise<ProblemToWrite> {
  const [task, statements, pdfs, assets, solutions, tags] = await Promise.all([
    loadTask(db.primary, problem.id, problem.version),
    selectStatements(db.primary, problem.id),
    selectFiles(db.primary, problem.id, 'statement'),
    selectFiles(db.primary, problem.id, 'asset'),
    selectFiles(db.primary, problem.id, 'solution'),
    loadTags(db.primary, [problem.id]),
  ])
  return {
    title: problem.title,
    titles: JSON.parse(problem.titles),
    credit: JSON.parse(problem.credit),
    tags: tags.get(problem.id) ?? [],
    difficulty: problem.difficulty ?? undefined,
    task,
    taskInFolders: inGroupFolders(task),
    statements: statements.map(({ language, format, source }) => {
      const pdf = format === 'pdf' && pdfs.find(({ id }) => id === source)
      return { language, format, content: pdf ? { file: pdf.blob_key } : { text: source } }
    }),
    assets: assets.map(({ name, blob_key }) => ({ name, file: blob_key })),
    solutions: solutions.map(toStoredSolution),
  }
}

/** One stored file is open at a time, and is closed if the client leaves. */
async function zipOf(judge: JudgeContext, top: string, files: Map<string, Written>): Promise<Readable> {
  const { ZipFile } = (await import('yazl')).default
  const zip = new ZipFile()
  const output = zip.outputStream.pipe(new PassThrough())
  const fail = (error: Error): void => void output.destroy(error)
  let reading: Readable | undefined
  zip.on('error', fail)
  output.once('close', () => reading?.destroy())
  for (const [path, content] of files) {
    const open = async (): Promise<Readable> =>
      'text' in content ? new PassThrough().end(content.text) : judge.blobs.open(content.file)
    zip.addReadStreamLazy(`${top}/${path}`, (give) => {
      open().then((stream) => {
        reading = stream.on('error', fail)
        if (output.destroyed) stream.destroy()
        else give(null, stream)
      }, fail)
    })
  }
  zip.end()
  return output
}
