import { THREATS } from '../../../../contracts/links/safety.ts'
import { MINUTE_MS } from '../../../../platform/clock.ts'
import { defineJob } from '../../../../platform/jobs/job.ts'
import { Outage } from '../../../../platform/outage.ts'
import type { Safety } from '../context.ts'
import type { TakeDownRow } from '../tables.ts'
import { findSuspected } from './findings.ts'
import { withLinks } from './inspect.ts'
import { recheckLater } from './recheck.ts'
import { findTakeDowns, updateTakeDowns } from './store.ts'
import { restore } from './take-down.ts'

const SLICE = 50
const REVIEW_EVERY_MS = 5 * MINUTE_MS
/** With the cache's five minutes and those until the next review, this keeps within the 30 that Google's terms allow. */
const UNCONFIRMED_MS = 20 * MINUTE_MS

const review = defineJob<null>('links.review-suspected')

async function reviewSlice(safety: Safety, rows: TakeDownRow[]): Promise<void> {
  const nowMs = safety.links.clock.now()
  const pairs = await withLinks(safety, rows)
  const suspected = await findSuspected(
    safety,
    pairs.flatMap(([, link]) => link ?? []),
  ).catch((error: unknown) => {
    if (!(error instanceof Outage)) throw error
  })
  if (!suspected && safety.settings.safeBrowsing?.whenDown === 'refuse') return
  const confirmed = suspected?.map(({ link }) => link.id) ?? []
  const lapsed = pairs.filter(([row]) =>
    suspected ? !confirmed.includes(row.link_id) : row.confirmed_at + UNCONFIRMED_MS <= nowMs,
  )
  await safety.db.transaction(async (tx) => {
    await updateTakeDowns(tx, confirmed, { confirmed_at: nowMs })
    for (const [row, link] of lapsed) await restore(safety, tx, {}, row, link)
    await recheckLater(
      safety,
      tx,
      lapsed.map(([row]) => row),
    )
  })
}

/** A link stays down on Safe Browsing's word only while that is fresh. */
export function scheduleReviews(safety: Safety): void {
  const { db, jobs } = safety
  jobs.schedule(review, REVIEW_EVERY_MS, async ({ signal }) => {
    for (const cause of THREATS) {
      let rows = await findTakeDowns(db.primary, { cause }, undefined, SLICE)
      while (rows.length > 0) {
        await reviewSlice(safety, rows)
        signal.throwIfAborted()
        rows = await findTakeDowns(db.primary, { cause }, rows.at(-1)?.id, SLICE)
      }
    }
  })
}
