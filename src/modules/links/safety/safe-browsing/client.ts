import { hash } from 'node:crypto'
import { setImmediate } from 'node:timers/promises'
import { LRUCache } from 'lru-cache'
import type { Threat } from '../../../../contracts/links/safety.ts'
import { MINUTE_MS, SECOND_MS } from '../../../../platform/clock.ts'
import type { SafeBrowsingSettings } from '../../../../platform/config/links/safety-settings.ts'
import { Outage } from '../../../../platform/outage.ts'
import type { Platform } from '../../../../platform/platform.ts'
import type { Canonical } from '../canonical.ts'
import type { Answer } from './answer.ts'
import { expressionsOf } from './expressions.ts'
import { searchHashes } from './search.ts'

/** The API takes 1,000, but they travel in the URL. */
const PREFIXES_PER_CALL = 250
const URLS_PER_TURN = 20
const PREFIX_HEX_DIGITS = 8
const MAX_CACHED_PREFIXES = 100_000
/** Google's terms allow blocking only on what it said in the last 30 minutes. This leaves time for the review. */
export const MAX_THREAT_CACHE_MS = 5 * MINUTE_MS
const PAUSE_AFTER_FAILURE_MS = 30 * SECOND_MS

export interface SafeBrowsing {
  /** What each URL is suspected of. Only four bytes of each hash leave the server. Throws an `Outage`. */
  lookUp(urls: Canonical[]): Promise<(Threat | undefined)[]>
  /** Why this process's last call failed, if it did. */
  failure(): string | undefined
}

export function createSafeBrowsing(
  { clock, log }: Pick<Platform, 'clock' | 'log'>,
  settings: SafeBrowsingSettings,
): SafeBrowsing {
  const cache = new LRUCache<string, { threats: Answer['threats']; expiresAt: number }>({ max: MAX_CACHED_PREFIXES })
  const prefixOf = (fullHash: string): string => fullHash.slice(0, PREFIX_HEX_DIGITS)
  let failure: { message: string; pausedUntil: number } | undefined

  async function search(prefixes: string[]): Promise<Answer> {
    if (!failure || failure.pausedUntil <= clock.now()) {
      try {
        const answer = await searchHashes(settings, prefixes)
        failure = undefined
        return answer
      } catch (error) {
        const { message, cause } = error as Error
        failure = {
          message: cause instanceof Error ? cause.message || message : message,
          pausedUntil: clock.now() + PAUSE_AFTER_FAILURE_MS,
        }
        log.warn({ cause: failure.message }, 'Safe Browsing failed')
      }
    }
    throw new Outage(`Safe Browsing failed: ${failure.message}`)
  }

  function remember(prefixes: string[], { threats, cacheMs }: Answer): void {
    const listed = new Set([...threats.keys()].map(prefixOf))
    for (const prefix of prefixes) {
      const keptMs = listed.has(prefix) ? Math.min(cacheMs, MAX_THREAT_CACHE_MS) : cacheMs
      cache.set(prefix, { threats, expiresAt: clock.now() + keptMs })
    }
  }

  return {
    failure: () => failure?.message,
    async lookUp(urls) {
      const hashes: string[][] = []
      const known = new Map<string, Answer['threats']>()
      const unknown = new Set<string>()
      for (const url of urls) {
        const ofUrl = expressionsOf(url).map((expression) => hash('sha256', expression))
        for (const prefix of ofUrl.map(prefixOf)) {
          const cached = cache.get(prefix)
          if (cached && cached.expiresAt > clock.now()) known.set(prefix, cached.threats)
          else unknown.add(prefix)
        }
        if (hashes.push(ofUrl) % URLS_PER_TURN === 0) await setImmediate()
      }
      for (const waiting = [...unknown]; waiting.length > 0; ) {
        const prefixes = waiting.splice(0, PREFIXES_PER_CALL)
        const answer = await search(prefixes)
        remember(prefixes, answer)
        for (const prefix of prefixes) known.set(prefix, answer.threats)
      }
      return hashes.map((ofUrl) => ofUrl.map((full) => known.get(prefixOf(full))?.get(full)).find(Boolean))
    },
  }
}
