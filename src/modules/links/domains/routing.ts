import { setImmediate as nextTurn } from 'node:timers/promises'
import type { Tx } from '../../../platform/db/database.ts'
import type { Platform } from '../../../platform/platform.ts'
import { defineChannel } from '../../../platform/pubsub/pubsub.ts'
import { bareHost, isSiteHost, storedDomain } from './names.ts'
import { findDomain, findDomains, findFormerHosts, isFormerHost, readRouting, reviseRouting } from './store.ts'
import type { DomainRow, DomainTables, RoutingRow } from './tables.ts'

const SLICE_ROWS = 500
const NO_OWNER = ''

export interface DomainRoute {
  domain: string
  ownerId: string
  rootUrl: string | null
  notFoundUrl: string | null
  /** The public URL has moved onto this host. It serves the site, its own links, and then the default domain's. */
  isSite: boolean
  /**
   * False for a host that once served links. It serves none, not even the default domain's: its DNS may still point
   * here, and anyone could take over a printed link by making its key an alias there.
   */
  isVerified: boolean
}

/** What this process knows of the verified domains. */
export interface Routing {
  /** Undefined for the default domain, which every host stands for that never served links of its own. */
  route(hostHeader: string): DomainRoute | undefined
  defaultNotFoundUrl(): string | null
  /** Runs `work` apart from every other change of a domain, and tells all processes what became of the host. */
  change<Result>(host: string, work: (tx: Tx<DomainTables>) => Promise<Result>): Promise<Result>
  /** Catches up with the database. A server does so with each reading of the links' changes, and a command by itself. */
  refresh(): Promise<void>
  start(): Promise<void>
}

interface HostState {
  host: string
  verified?: DomainRow | undefined
  isFormer?: boolean
}

const changes = defineChannel<HostState & { state: RoutingRow }>('links.domains')

export function createRouting({ db: anyDb, pubsub, publicUrl }: Platform): Routing {
  const db = anyDb.tables<DomainTables>()
  let routes = new Map<string, DomainRoute>()
  let state: RoutingRow = { id: 1, revision: 0, not_found_url: null }

  function place(into: typeof routes, { host, verified, isFormer }: HostState): void {
    const isSite = isSiteHost(host, publicUrl())
    if (verified) {
      const { domain, owner_id: ownerId, root_url: rootUrl, not_found_url: notFoundUrl } = verified
      into.set(host, { domain, ownerId, rootUrl, notFoundUrl, isSite, isVerified: true })
    } else if (isFormer && !isSite) {
      into.set(host, {
        domain: storedDomain(host, NO_OWNER),
        ownerId: NO_OWNER,
        rootUrl: null,
        notFoundUrl: null,
        isSite,
        isVerified: false,
      })
    } else into.delete(host)
  }

  async function loadRoutes(): Promise<typeof routes> {
    const loaded: typeof routes = new Map()
    let before: string | undefined
    do {
      const rows = await findDomains(db.primary, { isVerified: true, before, limit: SLICE_ROWS })
      for (const verified of rows) place(loaded, { host: verified.host, verified })
      before = rows[SLICE_ROWS - 1]?.id
      await nextTurn()
    } while (before)
    let after: string | undefined
    do {
      const hosts = await findFormerHosts(db.primary, after ?? '', SLICE_ROWS)
      for (const host of hosts) if (!loaded.has(host)) place(loaded, { host, isFormer: true })
      after = hosts[SLICE_ROWS - 1]
      await nextTurn()
    } while (after)
    return loaded
  }

  async function refresh(): Promise<void> {
    const current = await readRouting(db.primary)
    if (current.revision <= state.revision) return
    const loaded = await loadRoutes()
    // Broadcasts may have overtaken this load.
    if (current.revision <= state.revision) return
    routes = loaded
    state = current
  }

  pubsub.subscribe(changes, (change) => {
    if (change.state.revision <= state.revision) return
    place(routes, change)
    // After a gap the revision stays behind, so the next refresh loads everything.
    if (change.state.revision === state.revision + 1) state = change.state
  })

  return {
    route: (header) => (routes.size === 0 ? undefined : (routes.get(header) ?? routes.get(bareHost(header)))),
    defaultNotFoundUrl: () => state.not_found_url,
    change: (host, work) =>
      db.transaction(async (tx) => {
        await reviseRouting(tx)
        const result = await work(tx)
        const verified = await findDomain(tx, 'verified_host', host)
        const isFormer = await isFormerHost(tx, host)
        await pubsub.publishOnCommit(tx, changes, { state: await readRouting(tx), host, verified, isFormer })
        return result
      }),
    refresh,
    start: refresh,
  }
}
