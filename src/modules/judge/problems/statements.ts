import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Statement } from '../../../contracts/judge.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import { API_PREFIX } from '../../../platform/http/api.ts'
import { VERSION } from '../../../platform/package.ts'
import type { JudgeContext } from '../context.ts'
import { PACKAGE_LIMITS } from '../packages/index.ts'
import { renderStatement } from '../statements/index.ts'
import type { StatementRow } from '../tables.ts'
import { selectFiles, selectStatements } from './store.ts'

const KEPT_MS = 30 * DAY_MS

function fileUrl(problemId: string, fileId: string): string {
  return `${API_PREFIX}/problems/${problemId}/files/${fileId}`
}

export async function describeStatements(judge: JudgeContext, problemId: string): Promise<Statement[]> {
  const statements: Statement[] = []
  for (const row of await selectStatements(judge.db.primary, problemId)) {
    const { language, format, source } = row
    statements.push(
      format === 'pdf'
        ? { language, html: null, pdf_url: fileUrl(problemId, source) }
        : { language, html: await htmlOf(judge, row, format), pdf_url: null },
    )
  }
  return statements
}

/** Only the source is stored, so a release that mends the renderer mends every statement. */
async function htmlOf({ db, cache }: JudgeContext, row: StatementRow, format: 'markdown' | 'latex'): Promise<string> {
  const key = `judge:statement:${VERSION}:${row.id}`
  const cached = await cache.get(key)
  if (cached !== undefined) return cached
  const assets = await selectFiles(db.primary, row.problem_id, 'asset', { limit: PACKAGE_LIMITS.assets })
  const urls = new Map(assets.map((asset) => [asset.name, fileUrl(row.problem_id, asset.id)]))
  // One rendering in a turn of the event loop. Of a class that opens a new problem at once, the first renders it.
  await nextTurn()
  const html =
    (await cache.get(key)) ?? renderStatement({ format, source: row.source, assetUrl: (name) => urls.get(name) })
  await cache.set(key, html, KEPT_MS)
  return html
}
