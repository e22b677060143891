import type { IncomingMessage } from 'node:http'
import { isIP } from 'node:net'
import { LRUCache } from 'lru-cache'
import { trustIn } from '../../../platform/http/proxy-trust.ts'

export type VisitorRequest = Pick<IncomingMessage, 'method' | 'headers' | 'socket'>

export interface ProxySettings {
  trustedProxies: string[]
  countryHeader: string | undefined
}

export interface Origin {
  address: string
  /** What a trusted proxy called the visitor's country. Empty if none did. */
  toldCountry: string
}

const MAX_FORWARDED_CHARACTERS = 256

/** All that a request says of where it came from, unchecked, as one text. It is cheap enough for every redirect. */
export function trailOf({ headers, socket }: VisitorRequest, { trustedProxies, countryHeader }: ProxySettings): string {
  const peer = socket.remoteAddress ?? ''
  if (trustedProxies.length === 0) return peer
  // Proxies append, so the end is the part that can be believed.
  const forwarded = String(headers['x-forwarded-for'] ?? '').slice(-MAX_FORWARDED_CHARACTERS)
  const country = countryHeader && headers[countryHeader]
  return `${forwarded},${peer}\n${country?.length === 2 ? country : ''}`
}

/** Without a port, which some proxies add, and without the prefix that IPv4 has on an IPv6 socket. */
function bare(hop: string): string {
  return hop
    .trim()
    .replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2')
    .replace(/^::ffff:(?=\d+\.)/i, '')
}

/** The visitor is the nearest hop of a trail that is not a trusted proxy. */
export function createTrailReader(trustedProxies: string[]): (trail: string) => Origin {
  const isTrusted = trustIn(trustedProxies)
  const trusted = new LRUCache<string, boolean>({ max: 1000, memoMethod: (hop) => isTrusted(hop) })

  return (trail) => {
    const [path = '', country = ''] = trail.split('\n')
    const hops = path.split(',')
    let address = bare(hops.pop() ?? '')
    if (hops.length === 0 || !trusted.memo(address)) return { address, toldCountry: '' }
    for (const hop of hops.map(bare).reverse()) {
      if (isIP(hop) === 0) break
      address = hop
      if (hop === hops[0] || !trusted.memo(hop)) break
    }
    return { address, toldCountry: country }
  }
}
