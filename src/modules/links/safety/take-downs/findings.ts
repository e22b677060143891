import { hash } from 'node:crypto'
import { setImmediate } from 'node:timers/promises'
import { Outage } from '../../../../platform/outage.ts'
import { targetsOf } from '../../manage/row.ts'
import type { LinkRow } from '../../tables.ts'
import type { Safety } from '../context.ts'
import type { ClearanceRow } from '../tables.ts'
import { leadsToItself } from './loops.ts'
import { findClearances } from './store.ts'
import type { Charge } from './take-down.ts'

export function clearanceOf(link: LinkRow): ClearanceRow {
  return { link_id: link.id, targets_hash: hash('sha256', targetsOf(link).join(' ')) }
}

async function withoutCleared({ db }: Safety, rows: LinkRow[]): Promise<LinkRow[]> {
  const cleared = await findClearances(
    db.primary,
    rows.map(({ id }) => id),
  )
  return rows.filter(
    (link) => !cleared.some((row) => row.link_id === link.id && row.targets_hash === clearanceOf(link).targets_hash),
  )
}

/** Throws an `Outage` while Safe Browsing is down. */
export async function findSuspected({ links }: Safety, rows: LinkRow[]): Promise<Charge[]> {
  const targets = rows.flatMap((link) => targetsOf(link).map((url) => ({ link, url })))
  const threats = await links.screening.suspect(targets.map(({ url }) => url))
  return targets.flatMap(({ link, url }, index) => {
    const cause = threats[index]
    return cause ? { link, url, cause, reason: new URL(url).hostname } : []
  })
}

export interface Findings {
  charges: Charge[]
  /** Those that Safe Browsing could not be asked about. */
  unasked: LinkRow[]
}

/** Runs every check on those of the links that are in service. */
export async function examine(safety: Safety, rows: LinkRow[]): Promise<Findings> {
  const { links } = safety
  await links.screening.ready()
  const inService = rows.filter((row) => row.deleted_at === null && row.taken_down_at === null)
  const charges: Charge[] = []
  const rest: LinkRow[] = []
  for (const link of await withoutCleared(safety, inService)) {
    const blocked = targetsOf(link).find(links.screening.isBlocked)
    if (blocked) charges.push({ link, url: blocked, cause: 'blocked', reason: new URL(blocked).hostname })
    else if (await leadsToItself(links, link))
      charges.push({ link, url: link.target, cause: 'loop', reason: new URL(link.target).hostname })
    else rest.push(link)
    await setImmediate()
  }
  try {
    return { charges: [...charges, ...(await findSuspected(safety, rest))], unasked: [] }
  } catch (error) {
    if (error instanceof Outage) return { charges, unasked: rest }
    throw error
  }
}
