import type { Cache } from '../../../platform/cache/cache.ts'
import { MINUTE_MS, SECOND_MS } from '../../../platform/clock.ts'
import { type Entries, type Entry, packEntries, unpackEntries } from './session-codec.ts'

export const SESSION_MS = 30 * MINUTE_MS
export const SESSIONS_PER_VIEWER = 8
const TICKET_MS = 10 * SECOND_MS

/** The order of one scroll. It freezes no permission. */
export interface Session<List = Entries> {
  ranker: string
  entries: List
  /** Followed posts before this id may be missing from the entries. Undefined when none is. */
  rest: string | undefined
}

const keyOf = (viewerId: string, slot: number): string => `feed:session:${viewerId}:${slot}`

/** Slots take turns, and a ticket keeps two reads that start together out of the same one. */
async function claimSlot(cache: Cache, viewerId: string): Promise<number> {
  const turnKey = `feed:turn:${viewerId}`
  let turn = Number((await cache.get(turnKey)) ?? 0)
  for (let tries = 0; tries < SESSIONS_PER_VIEWER; tries++)
    if (await cache.setIfAbsent(`${turnKey}:${++turn}`, '', TICKET_MS)) break
  await cache.set(turnKey, String(turn), SESSION_MS)
  return turn % SESSIONS_PER_VIEWER
}

/** Gives its slot. A viewer has no more keys than slots, so a new session replaces the oldest. */
export async function saveSession(
  cache: Cache,
  viewerId: string,
  scrollId: string,
  { ranker, entries, rest }: Session<Entry[]>,
): Promise<number> {
  const slot = await claimSlot(cache, viewerId)
  const head = JSON.stringify([scrollId, ranker, rest ?? null])
  await cache.set(keyOf(viewerId, slot), `${head}\n${packEntries(entries)}`, SESSION_MS)
  return slot
}

/** Undefined when it has expired, was replaced or is lost. */
export async function findSession(
  cache: Cache,
  viewerId: string,
  scrollId: string,
  slot: number,
): Promise<Session | undefined> {
  const text = await cache.get(keyOf(viewerId, slot))
  if (text === undefined) return undefined
  const end = text.indexOf('\n')
  const [id, ranker, rest] = JSON.parse(text.slice(0, end)) as [string, string, string | null]
  return id === scrollId ? { ranker, rest: rest ?? undefined, entries: unpackEntries(text.slice(end + 1)) } : undefined
}
