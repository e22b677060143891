import { setImmediate } from 'node:timers/promises'
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../platform/clock.ts'
import { defineJob } from '../../../platform/jobs/job.ts'
import { type BusyLink, findBusyLinks, findHourlyCounts } from '../clicks/recent.ts'
import { findLinksByKeys } from '../store.ts'
import { ANONYMOUS } from '../tables.ts'
import type { Safety, SafetyTx } from './context.ts'
import { ADMIN_PAGE, nameOf, OWNER_PAGE, searchFor } from './refs.ts'

const WATCH_EVERY_MS = 5 * MINUTE_MS
const WATCHED_LINKS = 1000
/** A spike is over once the rule has not held for this long. */
const CALM_MS = 6 * HOUR_MS

const watch = defineJob<null>('links.watch-spikes', { priority: 'low' })

/** True for the first sighting of a spike. */
async function noteSpike(tx: SafetyTx, link_id: string, seen_at: number): Promise<boolean> {
  const known = await tx.updateTable('link_spikes').set({ seen_at }).where('link_id', '=', link_id).executeTakeFirst()
  if (known.numUpdatedRows > 0) return false
  const insert = tx.insertInto('link_spikes').values({ link_id, seen_at })
  return (
    (
      await insert
        .onConflict((c) => c.doNothing())
        .returning('link_id')
        .execute()
    ).length > 0
  )
}

async function alertIfSpiking(safety: Safety, busy: BusyLink, fromMs: number): Promise<void> {
  const { links, notify } = safety
  const before = await findHourlyCounts(links.clickDb.stale, busy.link_id, fromMs - DAY_MS, fromMs)
  const usual = before.reduce((sum, { people, bots }) => sum + people + bots, 0) / (DAY_MS / HOUR_MS)
  const clicks = busy.people + busy.bots
  if (clicks < safety.settings.spikeFactor * usual) return
  const link = (await findLinksByKeys(links.db.primary, [busy.short_key])).find(({ id }) => id === busy.link_id)
  if (!link || link.deleted_at !== null) return
  const admins = (await safety.directory.adminIds()).filter((id) => id !== link.owner_id)
  const values = { link: nameOf(link, links.publicUrl()), clicks, usual: Math.round(usual) }
  await safety.db.transaction(async (tx) => {
    if (!(await noteSpike(tx, link.id, links.clock.now()))) return
    await notify.spike(tx, admins, { values, path: searchFor(ADMIN_PAGE, link.short_key) })
    if (link.owner_id !== ANONYMOUS)
      await notify.spike(tx, [link.owner_id], { values, path: searchFor(OWNER_PAGE, link.short_key) })
  })
}

/** Compares each link's last hour with its hourly mean over the day before that hour. */
export function watchSpikes(safety: Safety): void {
  const { db, jobs, links, settings } = safety
  jobs.schedule(watch, WATCH_EVERY_MS, async ({ signal }) => {
    if (settings.spikeClicks === 0) return
    const nowMs = links.clock.now()
    await db.transaction((tx) =>
      tx
        .deleteFrom('link_spikes')
        .where('seen_at', '<', nowMs - CALM_MS)
        .execute(),
    )
    const hour = { fromMs: nowMs - HOUR_MS, toMs: nowMs + 1, minClicks: settings.spikeClicks, limit: WATCHED_LINKS }
    for (const busy of await findBusyLinks(links.clickDb.stale, hour)) {
      await alertIfSpiking(safety, busy, hour.fromMs)
      await setImmediate(undefined, { signal })
    }
  })
}
