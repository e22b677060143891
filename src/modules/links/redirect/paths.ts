import { isPossibleKey } from '../keys/keys.ts'
import type { Decision } from './decision.ts'
import type { DecisionCache } from './decision-cache.ts'

type Wish = 'follow' | 'preview' | 'report'

interface Meaning {
  link: Decision
  wish: Wish
}

/** What sticks to a link that was copied out of a sentence. */
const TRAILING_MARKS = /[\s/.,;:!)\]>'"”’。、．，！）」』】]+$/u

const SUFFIXES = { preview: '+', report: '+report' } as const

/** The keys that a path may mean, the most exact first. */
function readingsOf(path: string): [key: string, wish: Wish][] {
  const exact = path.normalize('NFC')
  const bare = exact.replace(TRAILING_MARKS, '')
  const readings: [string, Wish][] = [[exact, 'follow']]
  if (bare !== exact) readings.push([bare, 'follow'])
  for (const wish of ['preview', 'report'] as const) {
    if (bare.endsWith(SUFFIXES[wish])) readings.push([bare.slice(0, -SUFFIXES[wish].length), wish])
  }
  return readings.filter(([key]) => key !== '')
}

export function resolvableKeys(path: string): string[] {
  return isPossibleKey(path) ? readingsOf(path).map(([key]) => key) : []
}

export async function resolvePath(
  decisions: DecisionCache,
  domains: string[],
  path: string,
): Promise<Meaning | undefined> {
  if (!isPossibleKey(path)) return undefined
  let fault: unknown
  for (const [key, wish] of readingsOf(path)) {
    for (const domain of domains) {
      try {
        const link = await decisions.get(domain, key)
        if (link) return { link, wish }
      } catch (error) {
        // Without the database, only a reading that meant nothing before may be passed over.
        if (!decisions.wasUnknown(domain, key)) throw error
        fault = error
      }
    }
  }
  if (fault) throw fault
  return undefined
}

export function pathOf({ shortKey }: Decision, wish: Wish = 'follow'): string {
  return `/${encodeURIComponent(shortKey)}${wish === 'follow' ? '' : SUFFIXES[wish]}`
}
