import { defineJob } from '../../../../platform/jobs/job.ts'
import type { LinkAddress } from '../../tables.ts'
import type { Safety, SafetyTx } from '../context.ts'
import { findByRefs, refOf } from '../refs.ts'
import { waitForSafeBrowsing } from '../safe-browsing/later.ts'
import { examine } from './findings.ts'
import { takeDown } from './take-down.ts'

const recheck = defineJob<{ refs: string[]; sinceMs: number }>('links.recheck')

/** Runs the checks on these links, as soon as Safe Browsing answers. */
export async function recheckLater({ jobs, links }: Safety, tx: SafetyTx, addresses: LinkAddress[]): Promise<void> {
  if (addresses.length > 0) await jobs.enqueue(tx, recheck, { refs: addresses.map(refOf), sinceMs: links.clock.now() })
}

export function handleRechecks(safety: Safety): void {
  const { db, jobs, links } = safety
  jobs.handle(recheck, {
    async run({ refs, sinceMs }) {
      const { charges, unasked } = await examine(safety, await findByRefs(links.db.primary, refs))
      for (const charge of charges) await db.transaction((tx) => takeDown(safety, tx, {}, charge))
      if (unasked.length > 0) waitForSafeBrowsing(safety, sinceMs)
    },
  })
}
