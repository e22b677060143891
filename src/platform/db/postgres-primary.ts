import { setTimeout as sleep } from 'node:timers/promises'
import { hostOf, placeOf, reasonOf, splitHosts } from '../config/addresses.ts'
import { Outage } from '../outage.ts'
import { StartupError } from '../startup-error.ts'
import type { ServerState } from './database.ts'
import { READ_ONLY } from './postgres-connection.ts'
import { type Identity, isSameHistory, latestWritable } from './postgres-identity.ts'
import { createProbe, type Sighting } from './postgres-probe.ts'

const TICK_MS = 250
const ASK_EVERY_TICKS = 2
/** Ticks and not time: a process that was itself held up has not been listening, and counts that as one. */
const SILENT_AFTER_TICKS = 8

/** A primary. It stays the same object through a silence or a restart, and until another takes its place. */
export interface Server extends Identity {
  url: string
}

export interface Primary {
  /** Throws an `Outage` at once while there is none. */
  current(): Server
  state(): ServerState
  /** Any answer shows that the server is alive, however long its probe waits. */
  heardFrom(server: Server): void
  /** Has the hosts asked again now, on new connections if the address may have moved. */
  doubt(mayHaveMoved?: boolean): void
  /** Called when the primary is lost, back or replaced. Returns the function that ends that. */
  onChange(listener: () => void): () => void
  release(): Promise<void>
}

/** By address, so that a thread's databases and its lock change servers in the same moment. */
const followed = new Map<string, { users: number; starting: Promise<Primary> }>()

/** Keeps finding the primary among the hosts of `address`. Throws one line of causes if there is none to begin with. */
export async function followPrimary(address: string): Promise<Primary> {
  const entry = followed.get(address) ?? { users: 0, starting: startFollowing(address) }
  followed.set(address, entry)
  entry.users++
  const primary = await entry.starting.catch((error: unknown) => {
    if (--entry.users === 0) followed.delete(address)
    throw error
  })
  let isReleased = false
  async function release(): Promise<void> {
    if (isReleased) return
    isReleased = true
    if (--entry.users > 0) return
    followed.delete(address)
    await primary.release()
  }
  return { ...primary, release }
}

async function startFollowing(address: string): Promise<Primary> {
  const stopped = new AbortController()
  const listeners = new Set<() => void>()
  /** By cluster. A primary on an earlier timeline was deposed, so it is not used even when its successor is away. */
  const latestTimelines = new Map<string, number>()
  const state: ServerState = { isUp: false, host: '', reason: '', outages: 0, failovers: 0 }
  let server: Server | undefined
  let decideFirst: (() => void) | undefined

  const hosts = splitHosts(address).map((url) => {
    const host = { url, sighting: undefined as Sighting | undefined, quietTicks: 0 }
    const probe = createProbe(url, (sighting) => {
      host.sighting = sighting
      host.quietTicks = 0
      const { cluster, timeline } = sighting.identity ?? { cluster: '', timeline: 0 }
      latestTimelines.set(cluster, Math.max(timeline, latestTimelines.get(cluster) ?? 0))
      review()
    })
    return Object.assign(host, { probe })
  })
  type Host = (typeof hosts)[number]
  const isSilent = (host: Host): boolean => host.quietTicks >= SILENT_AFTER_TICKS

  /** Undefined if the host can be used. */
  function faultOf(host: Host): string | undefined {
    const { identity, fault } = host.sighting ?? {}
    if (fault !== undefined) return reasonOf(host.url, fault)
    if (!identity || isSilent(host)) return 'it did not answer in time'
    if (!identity.isWritable) return READ_ONLY
    const latest = latestTimelines.get(identity.cluster) ?? 0
    return identity.timeline < latest
      ? `it is a former primary, on timeline ${identity.timeline} of ${latest}`
      : undefined
  }

  const faults = (): string =>
    hosts.map((host) => `${hosts.length > 1 ? `${hostOf(host.url)}: ` : ''}${faultOf(host)}`).join('; ')

  /** The one in use comes first, so that it is left only for a reason. */
  function candidates(): Server[] {
    return hosts
      .filter((host) => faultOf(host) === undefined)
      .flatMap(({ url, sighting }) => (sighting?.identity ? { ...sighting.identity, url } : []))
      .sort((a, b) => Number(b.url === server?.url) - Number(a.url === server?.url))
  }

  function review(): void {
    const best = latestWritable(candidates())
    if (decideFirst) {
      // A host that has yet to answer may be the later primary.
      if (hosts.every((host) => host.sighting || (best && isSilent(host)))) decideFirst()
      return
    }
    state.reason = best ? '' : faults()
    const isNew = best !== undefined && !(server?.url === best.url && isSameHistory(server, best))
    if (!isNew && state.isUp === (best !== undefined)) return
    if (isNew && server) state.failovers++
    if (isNew) server = best
    if (best) state.host = hostOf(best.url)
    else state.outages++
    state.isUp = best !== undefined
    for (const listener of listeners) listener()
  }

  async function keepAsking(): Promise<void> {
    for (let tick = 0; ; tick++) {
      if (!state.isUp || tick % ASK_EVERY_TICKS === 0) for (const { probe } of hosts) probe.ask()
      await sleep(TICK_MS, undefined, { signal: stopped.signal })
      for (const host of hosts) {
        // Before it counts as silent, since the fault may be that of one connection.
        if (++host.quietTicks >= SILENT_AFTER_TICKS / 2) host.probe.redial()
      }
      review()
    }
  }

  async function release(): Promise<void> {
    stopped.abort()
    await Promise.all(hosts.map(({ probe }) => probe.stop()))
  }

  await new Promise<void>((resolve) => {
    decideFirst = resolve
    keepAsking().catch(() => {})
  })
  decideFirst = undefined
  review()
  const areStrangers = new Set(candidates().map(({ cluster }) => cluster)).size > 1
  if (!state.isUp || areStrangers) {
    await release()
    const reason = areStrangers ? 'these are primaries of separate clusters. List one and its standbys' : state.reason
    throw new StartupError(`Cannot use PostgreSQL at ${placeOf(address)} (TOKIBA_DATABASE_URL): ${reason}`)
  }

  return {
    current() {
      if (!state.isUp || !server) throw new Outage(`The database does not answer: ${state.reason}`)
      return server
    },
    state: () => state,
    heardFrom(from) {
      if (from !== server || !state.isUp) return
      for (const host of hosts) if (host.url === from.url) host.quietTicks = 0
    },
    doubt(mayHaveMoved) {
      for (const { probe } of hosts) (mayHaveMoved ? probe.redial : probe.ask)()
    },
    onChange(listener) {
      listeners.add(listener)
      return () => void listeners.delete(listener)
    },
    release,
  }
}
