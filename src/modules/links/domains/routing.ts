import { setImmediate as nextTurn } from 'node:timers/promises'
import { SECOND_MS } from '../../../platform/clock.ts'
import type { Tx } from '../../../platform/db/database.ts'
import type { Platform } from '../../../platform/platform.ts'
import { createPoller, type Poller } from '../../../platform/poller.ts'
import { defineChannel } from '../../../platform/pubsub/pubsub.ts'
import { bareHost, isSiteHost } from './names.ts'
import { findDomain, findDomains, readRouting, reviseRouting } from './store.ts'
import type { DomainRow, DomainTables, RoutingRow } from './tables.ts'

/** How long a lost broadcast can matter. */
const POLL_MS = 5 * SECOND_MS
const SLICE_ROWS = 500

export interface DomainRoute {
  domain: string
  rootUrl: string | null
  notFoundUrl: string | null
  /** The public URL has moved onto this host. It serves the site, its own links, and then the default domain's. */
  isSite: boolean
}

/** What this process knows of the verified domains. */
export interface Routing {
  /** Undefined for the default domain, which every host stands for that is not verified. */
  route(hostHeader: string): DomainRoute | undefined
  defaultNotFoundUrl(): string | null
  /** Runs `work` apart from every other change of a domain, and tells all processes what became of the host. */
  change<Result>(host: string, work: (tx: Tx<DomainTables>) => Promise<Result>): Promise<Result>
  /** Catches up with the database. A command, which does not start, calls this itself. */
  refresh(): Promise<void>
  start(): Promise<void>
  stop(): Promise<void>
}

const changes = defineChannel<{ state: RoutingRow; host: string; verified?: DomainRow | undefined }>('links.domains')

export function createRouting({ db: anyDb, pubsub, log, publicUrl }: Platform): Routing {
  const db = anyDb.tables<DomainTables>()
  let routes = new Map<string, DomainRoute>()
  let state: RoutingRow = { id: 1, revision: 0, not_found_url: null }
  let poller: Poller | undefined

  function toRoute({ domain, host, root_url, not_found_url }: DomainRow): DomainRoute {
    return { domain, rootUrl: root_url, notFoundUrl: not_found_url, isSite: isSiteHost(host, publicUrl()) }
  }

  async function refresh(): Promise<void> {
    const current = await readRouting(db.primary)
    if (current.revision <= state.revision) return
    const loaded = new Map<string, DomainRoute>()
    let before: string | undefined
    do {
      const rows = await findDomains(db.primary, { isVerified: true, before, limit: SLICE_ROWS })
      for (const row of rows) loaded.set(row.host, toRoute(row))
      before = rows[SLICE_ROWS - 1]?.id
      await nextTurn()
    } while (before)
    // Broadcasts may have overtaken this load.
    if (current.revision <= state.revision) return
    routes = loaded
    state = current
  }

  pubsub.subscribe(changes, (change) => {
    if (change.state.revision <= state.revision) return
    if (change.verified) routes.set(change.host, toRoute(change.verified))
    else routes.delete(change.host)
    if (change.state.revision === state.revision + 1) state = change.state
    else void poller?.now()
  })

  return {
    route: (header) => (routes.size === 0 ? undefined : (routes.get(header) ?? routes.get(bareHost(header)))),
    defaultNotFoundUrl: () => state.not_found_url,
    change: (host, work) =>
      db.transaction(async (tx) => {
        await reviseRouting(tx)
        const result = await work(tx)
        const verified = await findDomain(tx, 'verified_host', host)
        await pubsub.publishOnCommit(tx, changes, { state: await readRouting(tx), host, verified })
        return result
      }),
    refresh,
    async start() {
      await refresh()
      poller = createPoller(POLL_MS, refresh, log, 'read the custom domains')
    },
    stop: async () => poller?.stop(),
  }
}
