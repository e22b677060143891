import ipaddr from 'ipaddr.js'

/** A URL as Safe Browsing hashes it. Block lists compare the same form, so another spelling evades neither. */
export interface Canonical {
  host: string
  path: string
  /** With its question mark, or empty. */
  query: string
}

const NAT64 = ipaddr.IPv6.parseCIDR('64:ff9b::/96')

/** Until no escape is left, in one pass: a decoded character may complete an escape with those before it. */
function unescapeFully(text: string): string {
  if (!text.includes('%')) return text
  const kept: string[] = []
  for (const character of text) {
    kept.push(character)
    while (kept.at(-3) === '%' && /^[\da-f]{2}$/i.test(kept.slice(-2).join(''))) {
      kept.push(String.fromCharCode(Number.parseInt(kept.splice(-3).slice(1).join(''), 16)))
    }
  }
  return kept.join('')
}

function escapeOnce(text: string): string {
  return text.replace(/[^!-~]|[#%]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`)
}

function resolvePath(path: string): string {
  const kept: string[] = []
  for (const segment of path.split('/')) {
    if (segment === '..') kept.pop()
    else if (segment !== '' && segment !== '.') kept.push(segment)
  }
  return `/${[...kept, ...(/\/\.{0,2}$/.test(path) ? [''] : [])].join('/')}`
}

/** The URL parser has already applied Punycode and lower case, and read every notation of an address. */
export function canonicalHost({ hostname }: URL): string {
  if (hostname.startsWith('[')) {
    const address = ipaddr.IPv6.parse(hostname.slice(1, -1))
    return address.isIPv4MappedAddress() || address.match(NAT64) ? address.toByteArray().slice(12).join('.') : hostname
  }
  const host = hostname.split('.').filter(Boolean).join('.')
  return host === hostname ? host : (URL.parse(`http://${host}`)?.hostname ?? host)
}

export function canonicalise(url: URL): Canonical {
  // Not `search`, which drops a lone question mark.
  const [rest = ''] = url.href.slice(url.href.indexOf('/', url.protocol.length + 2)).split('#', 1)
  const plain = unescapeFully(rest)
  const [path = ''] = plain.split('?', 1)
  return { host: canonicalHost(url), path: escapeOnce(resolvePath(path)), query: escapeOnce(plain.slice(path.length)) }
}

/** DNS allows no longer name. */
const MAX_HOST_LENGTH = 253

/** The host, then each name above it. An address has none. */
export function hostAndParents(host: string): string[] {
  if (/^[\d.]+$|^\[/.test(host)) return [host]
  const tail = host.slice(-MAX_HOST_LENGTH - 1)
  return [host, ...[...tail.matchAll(/\./g)].map(({ index }) => tail.slice(index + 1))]
}

export function isUnderHost(url: string, host: string): boolean {
  return hostAndParents(canonicalHost(new URL(url))).includes(host)
}

/** Undefined unless it is an address or a name with a dot: a stray `com` in a list would block half the web. */
export function parseHost(text: string): string | undefined {
  const name = text.replace(/^\*?\./, '')
  const url = /^[^\s/\\?#@*]+$/.test(name) && !/^[\d.]{1,6}$|^\d+$/.test(name) ? URL.parse(`http://${name}`) : null
  const host = url ? canonicalHost(url) : ''
  return /^[\w-]+(\.[\w-]+)+$|^\[/.test(host) && host.length <= MAX_HOST_LENGTH ? host : undefined
}
