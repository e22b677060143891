import { defineJob } from '../../../../platform/jobs/job.ts'
import { Outage } from '../../../../platform/outage.ts'
import { findDomain, findDomains, readRouting, updateDefaultDomain, updateDomain } from '../../domains/store.ts'
import type { DomainRow, DomainTables } from '../../domains/tables.ts'
import { isUnderHost } from '../canonical.ts'
import type { Safety, SafetyTx } from '../context.ts'
import { waitForSafeBrowsing } from '../safe-browsing/later.ts'
import type { SweepRow } from '../tables.ts'

const SLICE = 100
const FIELDS = ['root_url', 'not_found_url'] as const

type Search = Pick<SweepRow, 'scope' | 'subject' | 'started_at'>

/** Where a domain sends visitors of its root or of an unknown key. The default domain has no row. */
interface Fallback {
  domain: DomainRow | undefined
  field: (typeof FIELDS)[number]
  url: string
}

const sweepFallbacks = defineJob<Search>('links.sweep-fallbacks')

export function sweepFallbacksLater(
  { jobs }: Safety,
  tx: SafetyTx,
  { scope, subject, started_at }: Search,
): Promise<void> {
  return jobs.enqueue(tx, sweepFallbacks, { scope, subject, started_at })
}

async function* allFallbacks({ db }: Safety): AsyncGenerator<Fallback[]> {
  const { primary } = db.tables<DomainTables>()
  const { not_found_url } = await readRouting(primary)
  if (not_found_url) yield [{ domain: undefined, field: 'not_found_url', url: not_found_url }]
  let before: string | undefined
  do {
    const rows = await findDomains(primary, { before, limit: SLICE })
    yield rows.flatMap((domain) =>
      FIELDS.flatMap((field) => (domain[field] ? { domain, field, url: domain[field] } : [])),
    )
    before = rows[SLICE - 1]?.id
  } while (before)
}

/** Unless it was changed meanwhile. The audit log keeps the URL. */
function remove(safety: Safety, { domain, field, url }: Fallback): Promise<void> {
  const name = domain?.host ?? new URL(safety.links.publicUrl()).host
  return safety.links.domains.change(domain?.host ?? '', async (tx) => {
    if (domain) {
      if ((await findDomain(tx, 'id', domain.id))?.[field] !== url) return
      await updateDomain(tx, domain.id, { [field]: null })
      const values = { domain: name, host: new URL(url).hostname }
      await safety.notify.fallbackRemoved(tx, [domain.owner_id], { values, path: '/links/domains' })
    } else {
      if ((await readRouting(tx)).not_found_url !== url) return
      await updateDefaultDomain(tx, null)
    }
    await safety.audit.record(tx, undefined, 'links.remove_fallback', name, url)
  })
}

function isMeant({ links }: Safety, { scope, subject }: Search, { domain, url }: Fallback): boolean {
  if (scope === 'account') return domain?.owner_id === subject
  return scope === 'host' ? isUnderHost(url, subject) : links.screening.checkOffline(url) !== undefined
}

export function handleFallbackSweeps(safety: Safety): void {
  const { screening } = safety.links
  safety.jobs.handle(sweepFallbacks, {
    async run(search, { signal }) {
      await screening.ready()
      let wasDown = false
      for await (const fallbacks of allFallbacks(safety)) {
        const asked = search.scope === 'all' ? fallbacks.map(({ url }) => url) : []
        const threats = await screening.suspect(asked).catch((error: unknown) => {
          if (!(error instanceof Outage)) throw error
          wasDown = true
          return []
        })
        for (const [index, fallback] of fallbacks.entries()) {
          if (threats[index] || isMeant(safety, search, fallback)) await remove(safety, fallback)
        }
        signal.throwIfAborted()
      }
      if (wasDown) waitForSafeBrowsing(safety, search.started_at)
    },
  })
}
