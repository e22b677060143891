import { hash } from 'node:crypto'
import { openCountries } from '../visitors/countries.ts'
import { createTrailReader } from '../visitors/origins.ts'
import type { Batch } from './batch.ts'
import type { BufferedClicks } from './buffer.ts'

export interface RedactionSettings {
  trustedProxies: string[]
  countryDatabase: string | undefined
  keepsAddresses: boolean
  visitorKey: string
}

/** The rest of a referrer may name a person or hold a secret. */
function hostOf(referrer: string): string {
  return URL.parse(referrer)?.hostname.replace(/^www\./, '') ?? ''
}

function remembering<Value>(work: (key: number) => Value): (key: number) => Value {
  const known = new Map<number, Value>()
  return (key) => known.get(key) ?? (known.set(key, work(key)).get(key) as Value)
}

/** Turns clicks as they came into what may be stored: an address becomes a country and a keyed hash. */
export function createRedactor(settings: RedactionSettings): (clicks: BufferedClicks) => Promise<Batch> {
  const readTrail = createTrailReader(settings.trustedProxies)
  const countries = openCountries(settings.countryDatabase)

  return async (clicks) => {
    // The main thread reads the same file, and logs its faults.
    await countries.refresh().catch(() => {})
    const indexes = new Map<string, number>()
    const intern = (text: string): number => indexes.get(text) ?? indexes.set(text, indexes.size).size - 1
    const textAt = (index: number): string => clicks.texts[index] as string
    const originAt = remembering((trail) => readTrail(textAt(trail)))
    function convert(column: Uint16Array, toText: (index: number) => string): number[] {
      const moved = remembering((index) => intern(toText(index)))
      return [...column].map(moved)
    }
    const visitorOf = remembering((pair) => {
      const named = `${settings.visitorKey}\n${originAt(pair >>> 16).address}\n${textAt(pair & 0xffff)}`
      return Number.parseInt(hash('sha256', named).slice(0, 8), 16)
    })

    const firstTime = clicks.time[0] ?? 0
    return {
      format: 1,
      firstTime,
      time: [...clicks.time].map((time) => time - firstTime),
      kind: [...clicks.kind],
      visitor: [...clicks.trail].map((trail, index) => visitorOf((trail << 16) | (clicks.agent[index] as number))),
      link: [...clicks.link],
      agent: convert(clicks.agent, textAt),
      referrer: convert(clicks.referrer, (referrer) => hostOf(textAt(referrer))),
      country: convert(clicks.trail, (trail) => countries.of(originAt(trail))),
      address: convert(clicks.trail, (trail) => (settings.keepsAddresses ? originAt(trail).address : '')),
      variant: convert(clicks.variant, textAt),
      links: clicks.links,
      texts: [...indexes.keys()],
    }
  }
}
