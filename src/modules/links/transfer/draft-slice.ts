import { createHmac } from 'node:crypto'
import type { ImportOutcome } from '../../../contracts/links/import-fields.ts'
import { ALIAS_FORMAT } from '../../../contracts/links/links.ts'
import type { Remark, ReportEntry } from '../../../contracts/links/transfer.ts'
import { createIdMaker } from '../../../platform/ids.ts'
import type { TableRow } from '../../../platform/tabular/table.ts'
import { DEFAULT_DOMAIN, hostOf, originOf } from '../domains/names.ts'
import { isReserved, keyFromNumber } from '../keys/keys.ts'
import { newLinkRow, targetsOf } from '../manage/row.ts'
import { checkTarget } from '../safety/target.ts'
import { findLinksByKeys } from '../store.ts'
import type { LinkAddress, LinkRow } from '../tables.ts'
import { addressesOf, cellsOf, checkKey, type NamedAddress } from './addresses.ts'
import type { TransferContext } from './context.ts'
import type { Plan } from './plan.ts'
import { type LinkFields, type RowRules, readFields } from './read-row.ts'
import { fault, RowFault, remark, remarkOn, shown } from './remarks.ts'
import type { ImportRow } from './tables.ts'

const KEY_ATTEMPTS = 8
const MARK_LENGTH = 11

/** One short link of a file, and what would become of it. It has a `draft` if it is to be made. */
export interface Entry extends ReportEntry {
  draft?: LinkRow | undefined
}

const makeId = createIdMaker()

const nameOf = ({ domain, short_key }: LinkAddress): string => `${domain}/${short_key}`

export function turnDown(entry: Entry, why: Remark, outcome: ImportOutcome = 'skipped'): void {
  Object.assign(entry, { outcome, remarks: [why], draft: undefined })
}

/**
 * A row without a key gets one from its content, and the end of its id too. A second import arrives at the same key,
 * and knows its own link there by the id, even after an edit.
 */
function derive({ secret, keyLength }: TransferContext, row: LinkRow, attempt: number): LinkRow {
  const content = JSON.stringify([row.owner_id, row.domain, row.target, row.title, row.tags, attempt])
  const digest = createHmac('sha256', secret).update(content).digest('hex')
  const mark = BigInt(`0x${digest.slice(32)}`)
    .toString(36)
    .slice(-MARK_LENGTH)
  const short_key = keyFromNumber(BigInt(`0x${digest.slice(0, 32)}`), keyLength)
  return { ...row, is_alias: 0, short_key, id: row.id.slice(0, -MARK_LENGTH) + mark }
}

function domainOf(plan: Plan, host: string): string {
  const domain = new Map(plan.domains).get(host)
  if (typeof domain !== 'string') throw fault(domain === null ? 'domain_skipped' : 'domain_unknown', 'domain', host)
  return domain
}

/** Its key is empty if the row has none. */
function draftOf(nowMs: number, source: ImportRow, plan: Plan, address: NamedAddress, fields: LinkFields): LinkRow {
  const domain = domainOf(plan, address.host)
  const short_key = address.key === undefined ? '' : checkKey(address.key)
  // Everyone shares the default domain, where a key such as `sale.` would catch visits that are meant for `sale`.
  if (domain === DEFAULT_DOMAIN && !plan.isOperator && !ALIAS_FORMAT.test(short_key)) {
    throw fault('key_not_alias', 'short_key', short_key)
  }
  const created_at = fields.created_at ?? source.created_at
  // Lists are in the order of ids, so the link takes its place by its own date.
  const id = makeId(Math.min(created_at, nowMs))
  return newLinkRow({ ...fields, id, short_key, domain, created_at, owner_id: source.owner_id, import_id: source.id })
}

/** Screening knows only verified domains, and an import comes before DNS has moved. */
function refuseLoop(draft: LinkRow, publicUrl: string): void {
  if (draft.domain === DEFAULT_DOMAIN) return
  for (const url of targetsOf(draft)) checkTarget(url, [originOf(draft.domain, publicUrl)])
}

function readEntries({ links }: TransferContext, source: ImportRow, plan: Plan, rows: TableRow[]): Entry[] {
  const width = JSON.parse(source.column_names).length
  const rules: RowRules = {
    dates: plan.dates,
    checkUrl(input, field) {
      const url = checkTarget(input, [links.publicUrl()], field)
      const message = links.screening.checkOffline(url)
      if (message) throw new RowFault({ code: 'url_refused', field, message })
      return url
    },
  }
  return rows.flatMap(({ number, cells }) => {
    const cell = cellsOf(cells, plan.mapping)
    return addressesOf(cell).map((address, at) => {
      const link = shown([address.host, address.key].filter(Boolean).join('/'))
      const entry: Entry = { row: number, outcome: 'imported', link, url: shown(cell('url')), remarks: [] }
      try {
        if (cells.length > width) throw fault('extra_cells')
        const fields = readFields(cell, rules, entry.remarks)
        // A row's clicks are those of all its short links together, so only the first brings them.
        if (at > 0) fields.imported_clicks = 0
        entry.draft = draftOf(links.clock.now(), source, plan, address, fields)
        refuseLoop(entry.draft, links.publicUrl())
        if (entry.remarks.length > 0) entry.outcome = 'changed'
      } catch (error) {
        turnDown(entry, remarkOn(error))
      }
      return entry
    })
  })
}

function turnDownFor(entry: Entry, draft: LinkRow, holder: LinkRow | undefined): void {
  if (holder?.owner_id !== draft.owner_id || holder.deleted_at !== null) turnDown(entry, remark('key_taken'))
  else if (holder.target === draft.target) turnDown(entry, remark('already_present'), 'present')
  else turnDown(entry, remark('key_differs'))
}

async function settleKeys(transfer: TransferContext, entries: Entry[]): Promise<void> {
  const { db, publicUrl } = transfer.links
  const holders = new Map<string, LinkRow>()
  let open = entries.flatMap((entry) => (entry.draft ? { entry, asRead: entry.draft } : []))
  for (let attempt = 1; open.length > 0; attempt++) {
    const tries = open.map((each) => ({
      ...each,
      draft: each.asRead.short_key ? each.asRead : derive(transfer, each.asRead, attempt),
    }))
    const keys = tries.map(({ draft }) => draft.short_key)
    for (const row of await findLinksByKeys(db.primary, keys)) holders.set(nameOf(row), row)
    open = []
    for (const { entry, asRead, draft } of tries) {
      const holder = holders.get(nameOf(draft))
      entry.link = shown(`${hostOf(draft.domain, publicUrl())}/${draft.short_key}`)
      if (!holder && !isReserved(draft.short_key)) {
        holders.set(nameOf(draft), draft)
        entry.draft = draft
      } else if (asRead.short_key || attempt === KEY_ATTEMPTS || holder?.id.endsWith(draft.id.slice(-MARK_LENGTH))) {
        turnDownFor(entry, draft, holder)
      } else open.push({ entry, asRead })
    }
  }
}

/** Says what importing these rows would do now. It changes nothing. */
export async function draftSlice(
  transfer: TransferContext,
  source: ImportRow,
  plan: Plan,
  rows: TableRow[],
): Promise<Entry[]> {
  const entries = readEntries(transfer, source, plan, rows)
  await settleKeys(transfer, entries)
  return entries
}
