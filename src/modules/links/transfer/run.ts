import { setImmediate as nextTurn } from 'node:timers/promises'
import { IMPORT_OUTCOMES } from '../../../contracts/links/import-fields.ts'
import type { ReportEntry } from '../../../contracts/links/transfer.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import { claimedHost, DEFAULT_DOMAIN, storedDomain } from '../domains/names.ts'
import { eraseClicksLater } from '../manage/clean-up.ts'
import { targetsOf } from '../manage/row.ts'
import { eraseLinks, insertLinks } from '../manage/write.ts'
import { findLinksByKeys } from '../store.ts'
import type { LinkRow } from '../tables.ts'
import type { TransferContext } from './context.ts'
import { draftSlice, type Entry, turnDown } from './draft-slice.ts'
import type { Plan } from './plan.ts'
import { noCounts, remark, remarkOn } from './remarks.ts'
import { findImport, findSlice, updateImport, updateSlice } from './store.ts'
import type { ImportRow, SliceRow } from './tables.ts'

/** Then the job queues again, so that a large file does not keep other work waiting. */
const SLICES_PER_JOB = 50

export interface StoredEntry extends ReportEntry {
  made?: Pick<LinkRow, 'id' | 'short_key'>
}

interface Work {
  id: string
  state: 'running' | 'undoing'
}

export const importJob = defineJob<Work>('links.import', { priority: 'low' })

export async function prepareChecks({ links }: TransferContext): Promise<void> {
  await Promise.all([links.screening.ready(), links.domains.refresh()])
}

/** A member's targets pass the outside check that their other links pass. An operator's wait for the re-scan. */
async function screen({ links }: TransferContext, entries: Entry[]): Promise<void> {
  for (const entry of entries) {
    if (!entry.draft) continue
    try {
      await links.screening.check(targetsOf(entry.draft).map((url) => ({ field: 'url', url })))
    } catch (error) {
      turnDown(entry, remarkOn(error))
    }
  }
}

/** Asked for each slice, since a domain may be removed or unshared while an import runs or before it is undone. */
async function usableDomains({ links, directory }: TransferContext, { owner_id }: ImportRow): Promise<Set<string>> {
  const owner = await directory.findById(owner_id)
  return new Set([DEFAULT_DOMAIN, ...(owner ? await links.domains.usableBy(owner) : [])])
}

async function isStopped({ links, directory }: TransferContext, { owner_id }: ImportRow): Promise<boolean> {
  const owner = await directory.findById(owner_id)
  return !owner || owner.isSuspended || links.limits.isBarred(owner)
}

function stepOf({ id, state, next_slice }: ImportRow): Parameters<typeof updateImport>[1] {
  return { id, states: [state], slice: next_slice }
}

async function importSlice(transfer: TransferContext, source: ImportRow, slice: SliceRow): Promise<void> {
  const { db, links } = transfer
  if (!slice.source) return
  const plan: Plan = JSON.parse(source.plan ?? '')
  if (!plan.isOperator && (await isStopped(transfer, source))) {
    return void (await db.transaction((tx) => updateImport(tx, stepOf(source), { state: 'failed' })))
  }
  const usable = await usableDomains(transfer, source)
  const domains = plan.domains.filter(([, domain]) => domain === null || usable.has(domain))
  const entries = await draftSlice(transfer, source, { ...plan, domains }, JSON.parse(slice.source))
  if (!plan.isOperator) await screen(transfer, entries)
  await db.transaction(async (tx) => {
    const totals = await updateImport(tx, stepOf(source), { next_slice: slice.position + 1 })
    if (!totals) return
    const drafts = entries.flatMap((entry) => entry.draft ?? [])
    const made = new Set(await insertLinks(links, tx, drafts))
    const report = entries.map(({ draft, ...entry }): StoredEntry => {
      if (!draft) return entry
      if (!made.has(draft)) return { ...entry, outcome: 'skipped', remarks: [remark('key_taken')] }
      return { ...entry, made: { id: draft.id, short_key: draft.short_key } }
    })
    const counts = noCounts()
    for (const { outcome } of report) counts[outcome]++
    await updateSlice(tx, source.id, slice.position, { ...counts, source: null, report: JSON.stringify(report) })
    for (const outcome of IMPORT_OUTCOMES) counts[outcome] += totals[outcome]
    const imported_clicks = [...made].reduce((sum, row) => sum + row.imported_clicks, totals.imported_clicks)
    await updateImport(tx, stepOf(totals), { ...counts, imported_clicks })
  })
}

/** The slice's links that are still the importer's. Their ids tell them from others that have taken a freed key. */
async function findUndoable(transfer: TransferContext, source: ImportRow, slice: SliceRow): Promise<LinkRow[]> {
  const made = (JSON.parse(slice.report ?? '[]') as StoredEntry[]).flatMap((entry) => entry.made ?? [])
  const [ids, keys] = [new Set(made.map(({ id }) => id)), made.map(({ short_key }) => short_key)]
  const usable = await usableDomains(transfer, source)
  // A removed domain of their own keeps its keys for the day it is added again, so those are freed too.
  const isTheirs = (domain: string): boolean =>
    usable.has(domain) || domain === storedDomain(claimedHost(domain), source.owner_id)
  const rows = await findLinksByKeys(transfer.links.db.primary, keys)
  return rows.filter(({ id, owner_id, domain }) => ids.has(id) && owner_id === source.owner_id && isTheirs(domain))
}

async function undoSlice(transfer: TransferContext, source: ImportRow, slice: SliceRow): Promise<void> {
  const { db, links } = transfer
  const made = await findUndoable(transfer, source, slice)
  await db.transaction(async (tx) => {
    if (!(await updateImport(tx, stepOf(source), { next_slice: slice.position + 1 }))) return
    await eraseClicksLater(links, tx, await eraseLinks(links, tx, made))
  })
}

/** Does the next slice, and returns the import as it was before. Undefined once this work is over. */
export async function advance(transfer: TransferContext, { id, state }: Work): Promise<ImportRow | undefined> {
  const { db } = transfer
  const source = await findImport(db.primary, id)
  if (source?.state !== state) return undefined
  const slice = await findSlice(db.primary, id, source.next_slice)
  if (slice) await (state === 'running' ? importSlice : undoSlice)(transfer, source, slice)
  else
    await db.transaction((tx) => updateImport(tx, stepOf(source), { state: state === 'running' ? 'done' : 'undone' }))
  await nextTurn()
  return source
}

export function handleImportJobs(transfer: TransferContext): void {
  const { db, jobs } = transfer
  jobs.handle(importJob, {
    async run(work, { signal }) {
      await prepareChecks(transfer)
      for (let slices = 0; slices < SLICES_PER_JOB; slices++) {
        signal.throwIfAborted()
        if (!(await advance(transfer, work))) return
      }
      await db.transaction((tx) => jobs.enqueue(tx, importJob, work))
    },
    onDead: async (tx, { id, state }) =>
      void (await updateImport(tx.tables(), { id, states: [state] }, { state: 'failed' })),
    onRetry: async (tx, { id, state }) => void (await updateImport(tx.tables(), { id, states: ['failed'] }, { state })),
  })
}
