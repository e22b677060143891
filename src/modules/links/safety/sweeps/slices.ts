import { findLinkPage } from '../../lists/walk.ts'
import { targetsOf } from '../../manage/row.ts'
import { scanLinks } from '../../store.ts'
import type { LinkRow } from '../../tables.ts'
import { isUnderHost } from '../canonical.ts'
import type { Safety, SafetyTx } from '../context.ts'
import { addressIn, refOf } from '../refs.ts'
import type { SweepRow } from '../tables.ts'
import { examine } from '../take-downs/findings.ts'
import { withLinks } from '../take-downs/inspect.ts'
import { recheckLater } from '../take-downs/recheck.ts'
import { adoptTakeDowns, findTakeDowns } from '../take-downs/store.ts'
import { type Charge, restore, takeDown } from '../take-downs/take-down.ts'

const READ_PER_SLICE = 200
/** Each change is several queries, and a slice is one transaction. */
const CHANGED_PER_SLICE = 20

export interface Slice {
  /** 0 at the end. */
  checked: number
  position: string
  /** Gives the number of links that it changed. */
  apply(tx: SafetyTx): Promise<number>
}

async function restoreSlice(safety: Safety, sweep: SweepRow): Promise<Slice> {
  const rows = await findTakeDowns(safety.db.primary, { swept_for: sweep.subject }, sweep.position, CHANGED_PER_SLICE)
  const pairs = await withLinks(safety, rows)
  return {
    checked: rows.length,
    position: rows.at(-1)?.id ?? sweep.position,
    async apply(tx) {
      let changed = 0
      for (const [row, link] of pairs) if (await restore(safety, tx, { sweep }, row, link)) changed++
      // The checks passed them over while they were down.
      if (changed > 0) await recheckLater(safety, tx, rows)
      return changed
    },
  }
}

function chargeOf({ scope, subject, reason }: SweepRow, link: LinkRow): Charge | undefined {
  if (link.deleted_at !== null || link.taken_down_at !== null) return undefined
  if (scope === 'account') return link.owner_id === subject ? { link, cause: 'admin', reason } : undefined
  const url = targetsOf(link).find((target) => isUnderHost(target, subject))
  return url ? { link, url, cause: 'admin', reason } : undefined
}

/** The next links, and how to name the position after one. An account has a list of its own, so it needs no scan. */
async function readAfter({ links }: Safety, sweep: SweepRow): Promise<[LinkRow[], (link: LinkRow) => string]> {
  const { scope, subject, position } = sweep
  if (scope !== 'account') {
    return [await scanLinks(links.db.primary, position ? addressIn(position) : undefined, READ_PER_SLICE), refOf]
  }
  const page = await findLinkPage(links, { listId: subject }, { before: position || undefined, limit: READ_PER_SLICE })
  return [page.items, ({ id }) => id]
}

async function takeDownSlice(safety: Safety, sweep: SweepRow): Promise<Slice> {
  const [rows, positionOf] = await readAfter(safety, sweep)
  const { charges, unasked } =
    sweep.scope === 'all'
      ? await examine(safety, rows)
      : {
          unasked: [],
          charges: rows.flatMap((link) => chargeOf(sweep, link) ?? []),
        }
  const charged = rows.flatMap((row) => charges.find(({ link }) => link === row) ?? [])
  const firstLeft = charged[CHANGED_PER_SLICE]?.link
  const done = firstLeft ? rows.slice(0, rows.indexOf(firstLeft)) : rows
  const last = done.at(-1)
  return {
    checked: done.length,
    position: last ? positionOf(last) : sweep.position,
    async apply(tx) {
      let changed = 0
      for (const charge of charged.slice(0, CHANGED_PER_SLICE))
        if (await takeDown(safety, tx, { sweep }, charge)) changed++
      // A link that is down for another cause would come back when that ends. Undoing this sweep checks it anew.
      if (sweep.scope === 'account')
        await adoptTakeDowns(
          tx,
          done.map(({ id }) => id),
          sweep,
        )
      await recheckLater(safety, tx, unasked)
      return changed
    },
  }
}

/** Reads and judges the next links, outside any transaction. */
export function nextSlice(safety: Safety, sweep: SweepRow): Promise<Slice> {
  return sweep.action === 'restore' ? restoreSlice(safety, sweep) : takeDownSlice(safety, sweep)
}
