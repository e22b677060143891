import { type Page, type PageQuery, toTime } from '../../../contracts/common.ts'
import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import { IMPORT_LIMITS } from '../../../contracts/links/import-fields.ts'
import type { ImportState, LinkImport } from '../../../contracts/links/transfer.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import type { User } from '../../accounts/index.ts'
import type { Importer, TransferContext } from './context.ts'
import { domainRefusal, type Plan, requireDecided, type Survey } from './plan.ts'
import { tryImport } from './preview.ts'
import { dropSlices } from './retention.ts'
import { importJob } from './run.ts'
import { findImport, findImports, sumImportedLinks, updateImport } from './store.ts'
import type { ImportRow } from './tables.ts'

const KEPT_MS = 30 * DAY_MS

export function toImport(row: ImportRow, nowMs: number): LinkImport {
  const { id, file_name, preset, state, imported, changed, present, skipped } = row
  return {
    id,
    file_name,
    preset,
    state,
    rows: row.row_count,
    progress: row.slice_count > 0 ? row.next_slice / row.slice_count : 1,
    counts: { imported, changed, present, skipped },
    registered: row.plan ? (JSON.parse(row.plan) as Plan).toRegister : [],
    created_at: toTime(row.created_at),
    kept_until: toTime(row.kept_until),
    is_kept: row.kept_until > nowMs,
  }
}

export async function requireImport({ db }: TransferContext, user: User, id: string): Promise<ImportRow> {
  const row = await findImport(db.primary, id)
  if (row?.owner_id !== user.id) throw new Refusal('link_import_not_found')
  return row
}

export async function listImports(transfer: TransferContext, user: User, query: PageQuery): Promise<Page<LinkImport>> {
  const rows = await findImports(transfer.db.primary, user.id, idCursor(query.cursor), query.limit + 1)
  const present = (row: ImportRow): LinkImport => toImport(row, transfer.links.clock.now())
  return toPage(rows, query.limit, (row) => row.id, present)
}

/** Sets a job going, if the import is still in one of the states `from`. */
function begin(
  { db, jobs, links }: TransferContext,
  { id }: ImportRow,
  from: ImportState[],
  update: Partial<ImportRow> & { state: 'running' | 'undoing' },
  delayMs = 0,
): Promise<ImportRow> {
  return db.transaction(async (tx) => {
    const row = await updateImport(tx, { id, states: from, keptAt: links.clock.now() }, { ...update, next_slice: 0 })
    if (!row) throw new Refusal('link_import_changed')
    await jobs.enqueue(tx, importJob, { id, state: update.state }, { delayMs })
    return row
  })
}

/** An import is outside the hourly creation limits, so a member's imports have a total of their own. */
async function requireRoom(transfer: TransferContext, user: User, source: ImportRow, found: Survey): Promise<void> {
  if (await transfer.links.limits.isBarred(user)) throw new Refusal('forbidden', 'This account may make no links')
  const limit = IMPORT_LIMITS.member.rows
  const room = limit - (await sumImportedLinks(transfer.db.primary, user.id))
  const { counts } = await tryImport(transfer, source, found)
  if (counts.imported + counts.changed <= room) return
  const message = `An account may import ${limit} links in all. An admin can import more for it`
  throw invalidFields({ field: 'file', code: 'import_quota', limit, message })
}

/** With a delay, the job only takes over from a caller that dies while it does the work itself. */
export async function startImport(
  transfer: TransferContext,
  importer: Importer,
  source: ImportRow,
  found: Survey,
  delayMs = 0,
): Promise<ImportRow> {
  const { domains, clock } = transfer.links
  requireDecided(found)
  if (!importer.isOperator) await requireRoom(transfer, importer.user, source, found)
  for (const host of found.plan.toRegister) {
    await domains.register(importer.user, host).catch((error) => {
      if (!(error instanceof Refusal)) throw error
      throw domainRefusal(host, 'import_not_registered', error.options.errors?.[0]?.message ?? error.message)
    })
  }
  const update = { state: 'running', plan: JSON.stringify(found.plan), kept_until: clock.now() + KEPT_MS } as const
  return begin(transfer, source, ['draft'], update, delayMs)
}

/** Also stops one that is running. */
export function undoImport(transfer: TransferContext, source: ImportRow, delayMs = 0): Promise<ImportRow> {
  return begin(transfer, source, ['running', 'done', 'failed'], { state: 'undoing' }, delayMs)
}

export function requireDraft(source: ImportRow): ImportRow {
  if (source.state !== 'draft') throw new Refusal('link_import_changed')
  return source
}

export function discardDraft(transfer: TransferContext, source: ImportRow): Promise<void> {
  return dropSlices(transfer, requireDraft(source))
}
