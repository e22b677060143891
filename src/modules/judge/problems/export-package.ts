import type { Readable } from 'node:stream'
import { Refusal } from '../../../contracts/errors.ts'
import { streamZip } from '../../../platform/zip-stream.ts'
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

function zipOf({ blobs }: JudgeContext, top: string, files: Map<string, Written>): Promise<Readable> {
  return streamZip(
    [...files].map(([path, content]) => ({
      path: `${top}/${path}`,
      open: async () => ('text' in content ? content.text : blobs.open(content.file)),
    })),
  )
}
