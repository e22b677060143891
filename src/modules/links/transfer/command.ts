import { stat } from 'node:fs/promises'
import { basename } from 'node:path'
import { Refusal } from '../../../contracts/errors.ts'
import { IMPORT_FIELDS, type ImportField } from '../../../contracts/links/import-fields.ts'
import type { ImportPreview, LinkImport } from '../../../contracts/links/transfer.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'
import { foldName, unreadable } from '../../../platform/tabular/table.ts'
import type { User } from '../../accounts/index.ts'
import type { Importer, TransferContext } from './context.ts'
import { discardDraft, startImport, toImport, undoImport } from './imports.ts'
import { type Choices, survey, undecidedIn } from './plan.ts'
import type { Mapping } from './presets.ts'
import { readReport, reasonOf } from './report.ts'
import { advance, prepareChecks } from './run.ts'
import { findImport } from './store.ts'
import type { ImportRow } from './tables.ts'
import { requireSize, stageFile } from './upload.ts'

const TAKEOVER_MS = MINUTE_MS

type OnProgress = (progress: LinkImport) => void

export interface FileImport extends Omit<Choices, 'mapping'> {
  path: string
  owner: User
  /** Each field's column, by its name or its number from 1. */
  columns: Partial<Record<ImportField, string>>
  onColumns(uses: { name: string; field: ImportField | undefined }[]): void
  onProgress: OnProgress
}

export interface RemarkedRow {
  row: number
  code: string
  reason: string
}

export interface FileResult {
  /** Missing when these unknown domains kept the import from starting. */
  done?: LinkImport
  undecided: ImportPreview['unknown_domains']
  /** Those that were already there too. */
  skipped: RemarkedRow[]
  changed: RemarkedRow[]
}

function mappingOf(draft: ImportRow, columns: FileImport['columns']): Mapping {
  const names: string[] = JSON.parse(draft.column_names)
  const placeOf = (column: string): number => {
    const at = /^\d+$/.test(column) ? Number(column) - 1 : names.map(foldName).indexOf(foldName(column))
    if (at in names) return at
    throw unreadable('import_no_column', `It has no column ${column}, only ${names.join(', ')}`)
  }
  return Object.fromEntries(Object.entries(columns).map(([field, column]) => [field, column ? placeOf(column) : null]))
}

async function requireAny({ db }: TransferContext, id: string): Promise<ImportRow> {
  const row = await findImport(db.primary, id)
  if (!row) throw new Refusal('link_import_not_found')
  return row
}

async function finish(
  transfer: TransferContext,
  work: Parameters<typeof advance>[1],
  onProgress: OnProgress,
): Promise<LinkImport> {
  const { clock } = transfer.links
  await prepareChecks(transfer)
  for (let row = await advance(transfer, work); row; row = await advance(transfer, work)) {
    onProgress(toImport(row, clock.now()))
  }
  return toImport(await requireAny(transfer, work.id), clock.now())
}

/** Does the work in this process, so it needs no server. If the process dies, a server finishes it. */
export async function importFile(transfer: TransferContext, request: FileImport): Promise<FileResult> {
  const { path, owner, onProgress } = request
  const importer: Importer = { user: owner, isOperator: true }
  const file = await stat(path).catch(() => undefined)
  if (!file || file.isDirectory()) throw new Refusal('not_found', `There is no file ${path}`)
  requireSize(importer, file.size)
  const draft = await stageFile(transfer, importer, { path, name: basename(path) })
  const result: FileResult = { undecided: [], skipped: [], changed: [] }
  let started: ImportRow | undefined
  try {
    const found = await survey(transfer, importer, draft, { ...request, mapping: mappingOf(draft, request.columns) })
    const fieldAt = (at: number): ImportField | undefined =>
      IMPORT_FIELDS.find((field) => found.plan.mapping[field] === at)
    request.onColumns(found.columns.map(({ name }, at) => ({ name: name || String(at + 1), field: fieldAt(at) })))
    const undecided = undecidedIn(found)
    if (undecided.length > 0) return { ...result, undecided }
    started = await startImport(transfer, importer, draft, found, TAKEOVER_MS)
  } finally {
    if (!started) await discardDraft(transfer, draft)
  }
  const done = await finish(transfer, { id: draft.id, state: 'running' }, onProgress)
  for await (const entries of readReport(transfer, draft.id)) {
    for (const entry of entries) {
      const code = entry.remarks[0]?.code
      const list = entry.outcome === 'changed' ? result.changed : result.skipped
      if (code) list.push({ row: entry.row, code, reason: reasonOf(entry) })
    }
  }
  return { ...result, done }
}

export async function undoNow(transfer: TransferContext, id: string, onProgress: OnProgress): Promise<LinkImport> {
  await undoImport(transfer, await requireAny(transfer, id), TAKEOVER_MS)
  return finish(transfer, { id, state: 'undoing' }, onProgress)
}
