import type { Attachment, Statement } from '../../../contracts/judge/problems.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import { API_PREFIX } from '../../../platform/http/api.ts'
import { VERSION } from '../../../platform/package.ts'
import type { JudgeContext } from '../context.ts'
import { isPicture, type TextFormat } from '../statements/index.ts'
import { selectFiles, selectStatements } from './store.ts'
import type { ProblemRow, StatementRow } from './tables.ts'

const KEPT_MS = 30 * DAY_MS

export function fileUrl(problemId: string, fileId: string): string {
  return `${API_PREFIX}/problems/${problemId}/files/${fileId}`
}

export async function describeStatements(judge: JudgeContext, problem: ProblemRow): Promise<Statement[]> {
  const problemId = problem.id
  const statements: Statement[] = []
  for (const row of await selectStatements(judge.db.primary, problemId)) {
    const { language, format, source } = row
    statements.push(
      format === 'pdf'
        ? { language, html: null, pdf_url: fileUrl(problemId, source) }
        : { language, html: await htmlOf(judge, row, format, problem), pdf_url: null },
    )
  }
  return statements
}

/** Only the source is stored, so a release that mends the renderer mends every statement. */
async function htmlOf(
  judge: JudgeContext,
  row: StatementRow,
  format: TextFormat,
  problem: ProblemRow,
): Promise<string> {
  const key = `judge:statement:${VERSION}:${row.id}:${problem.revision}`
  // Without the cache, it is only rendered more often.
  const cached = await judge.cache.get(key).catch(() => undefined)
  if (cached !== undefined) return cached
  // A class that opens a new problem at once shares one rendering.
  const rendering =
    judge.renderings.get(key) ?? render(judge, key, row, format, problem).finally(() => judge.renderings.delete(key))
  judge.renderings.set(key, rendering)
  return rendering
}

async function render(
  judge: JudgeContext,
  key: string,
  row: StatementRow,
  format: TextFormat,
  problem: ProblemRow,
): Promise<string> {
  const urls = await assetUrls(judge, problem.id)
  const html = await judge.reader.call('renderStatement', format, row.source, urls, titlesOf(problem))
  await judge.cache.set(key, html, KEPT_MS).catch(() => {})
  return html
}

export function titlesOf({ title, titles }: ProblemRow): string[] {
  return [title, ...Object.values<string>(JSON.parse(titles))]
}

export async function assetUrls({ db }: JudgeContext, problemId: string): Promise<Map<string, string>> {
  const assets = await selectFiles(db.primary, problemId, 'asset')
  return new Map(assets.map((asset) => [asset.name, fileUrl(problemId, asset.id)]))
}

export async function listAttachments({ db }: JudgeContext, problemId: string): Promise<Attachment[]> {
  return (await selectFiles(db.primary, problemId, 'asset'))
    .filter(({ name }) => !isPicture(name))
    .map(({ id, name, size_bytes }) => ({ name, size_bytes, url: fileUrl(problemId, id) }))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
}
