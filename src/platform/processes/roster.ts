import { SECOND_MS } from '../clock.ts'
import type { Reader } from '../db/inspect.ts'
import type { ProcessTables } from './tables.ts'

export const SILENCE_LIMIT_MS = 15 * SECOND_MS
export const MAX_LISTED = 200

export interface ProcessDescription {
  command: 'serve' | 'worker'
  host: string
  pid: number
  version: string
  modules: string[]
  /** Those that it works on. */
  queues: string[]
  /** Equal in processes that agree on the setting, and no help in guessing it. */
  fingerprints: { secret: string; files: string; redis: string }
  /** What each module has advertised, by its name. A process of another version may have written it. */
  offers: Record<string, unknown>
}

export interface KnownProcess extends ProcessDescription {
  id: string
  startedAt: number
  silentForMs: number
  /** False once it has stopped, or has been silent for 15 seconds. */
  isLive: boolean
}

/** The live processes and some that have ended, last heard first. */
export async function readRoster({ primary, nowMs }: Reader<ProcessTables>): Promise<KnownProcess[]> {
  const rows = await primary
    .selectFrom('processes')
    .selectAll()
    .select(nowMs.as('now'))
    .orderBy('has_ended')
    .orderBy('seen_at', 'desc')
    .limit(MAX_LISTED)
    .execute()
  return rows
    .map((row) => ({
      ...(JSON.parse(row.description) as ProcessDescription),
      id: row.id,
      startedAt: row.started_at,
      silentForMs: row.now - row.seen_at,
      isLive: row.has_ended === 0 && row.now - row.seen_at < SILENCE_LIMIT_MS,
    }))
    .sort((a, b) => a.silentForMs - b.silentForMs)
}

const DISAGREEMENTS: Record<keyof ProcessDescription['fingerprints'], string> = {
  secret: 'have different secrets, so a login on one fails on another. Give all the same TOKIBA_SECRET',
  files: 'keep files in different places. Give all the same object store, or on one machine the same TOKIBA_DATA_DIR',
  redis:
    'use different Redis servers, so one goes on serving a link that the other has changed. Give all the same TOKIBA_REDIS_URL',
}

export interface Disagreement {
  setting: keyof typeof DISAGREEMENTS
  between: KnownProcess[]
  message: string
}

/** One for each setting that the live processes must share and do not. */
export function findDisagreements(roster: KnownProcess[]): Disagreement[] {
  const nameOf = ({ command, pid, host }: KnownProcess): string => `${command} ${pid} on ${host}`
  return (['secret', 'files', 'redis'] as const).flatMap((setting) => {
    // A process that cannot reach Redis does not know which one it is.
    const [first, ...others] = roster.filter(({ isLive, fingerprints }) => isLive && fingerprints[setting] !== '')
    const other = others.find(({ fingerprints }) => fingerprints[setting] !== first?.fingerprints[setting])
    if (!first || !other) return []
    const message = `${nameOf(first)} and ${nameOf(other)} ${DISAGREEMENTS[setting]}`
    return { setting, between: [first, other], message }
  })
}
