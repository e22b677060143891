import ipaddr from 'ipaddr.js'
import type { Settings } from '../platform/config/settings.ts'
import type { KnownProcess } from '../platform/processes/roster.ts'
import type { Check } from './doctor-check.ts'
import { FORGED_HOST, type Visit, visitPublicUrl } from './doctor-visit.ts'

type Finding = Omit<Check, 'name'>
type Addresses = Pick<Settings, 'host' | 'publicUrl' | 'trustedProxies'>

const ok = (detail: string): Finding => ({ status: 'ok', detail })
const warning = (detail: string): Finding => ({ status: 'warning', detail })
const failed = (detail: string): Finding => ({ status: 'failed', detail })

/** Reads the settings and, while a server runs, compares them with what a visit to the public URL finds. */
export async function checkAddress(settings: Settings, roster: KnownProcess[]): Promise<Check[]> {
  const isServing = roster.some(({ command, isLive }) => command === 'serve' && isLive)
  const { publicUrl } = settings
  return assessAddress(settings, publicUrl && isServing ? await visitPublicUrl(publicUrl, settings) : undefined)
}

export function assessAddress(settings: Addresses, visit?: Visit): Check[] {
  return [
    { name: 'public url', ...assessUrl(settings, visit) },
    { name: 'proxy trust', ...assessTrust(settings, visit) },
  ]
}

function rangeOf(host: string): string {
  const bare = host.replace(/^\[|\]$/g, '')
  if (/(^|\.)localhost$/.test(bare)) return 'loopback'
  return ipaddr.isValid(bare) ? ipaddr.process(bare).range() : 'name'
}

function assessUrl({ host, publicUrl, trustedProxies }: Addresses, visit: Visit | undefined): Finding {
  const isOpen = rangeOf(host) !== 'loopback' || trustedProxies.length > 0
  const advice = 'Set TOKIBA_PUBLIC_URL to the address that people type'
  if (!publicUrl) {
    return isOpen
      ? warning(`not set, so short links and invitations may lead nowhere for others. ${advice}`)
      : ok('not set, and the server listens only on this machine')
  }
  const url = new URL(publicUrl)
  const range = rangeOf(url.hostname)
  if (range === 'unspecified') return failed(`${publicUrl} is an address to listen on, not to visit. ${advice}`)
  if (visit && 'fault' in visit) return warning(`${publicUrl} ${visit.fault}`)
  if (visit && visit.plain.host !== url.host) {
    return failed(
      `${publicUrl} reaches the server as ${visit.plain.host}, so link domains cannot work. Make the proxy pass Host on`,
    )
  }
  if (range === 'loopback' && isOpen) return warning(`${publicUrl} works only on this machine. ${advice}`)
  if (range !== 'loopback' && url.protocol === 'http:') {
    return warning(`${publicUrl} is plain HTTP, so passwords cross the network unencrypted`)
  }
  return ok(`${publicUrl} ${visit ? 'leads to this installation' : 'was not visited, since no server is running'}`)
}

/** Wider than any CDN's range, and not private. */
function isTooWide(range: string): boolean {
  if (!range.includes('/')) return false
  const [address, bits] = ipaddr.parseCIDR(range)
  if (address.range() === 'uniqueLocal') return bits < 7
  if (address.range() === 'linkLocal' && address.kind() === 'ipv6') return bits < 10
  return bits < (address.kind() === 'ipv4' ? 8 : 16)
}

function assessTrust({ publicUrl, trustedProxies }: Addresses, visit: Visit | undefined): Finding {
  const wide = trustedProxies.find(isTooWide)
  if (wide) return failed(`${wide} holds visitors too, who can then claim any address. List only your proxies`)
  const isTls = publicUrl?.startsWith('https:') ?? false
  if (visit && 'plain' in visit) return assessProxy(visit, isTls)
  if (trustedProxies.length > 0) return ok(`${trustedProxies.join(', ')}; not tried`)
  return isTls
    ? warning('nobody, though HTTPS needs a proxy, so all visitors share its address. Set TOKIBA_TRUST_PROXY')
    : ok('nobody')
}

function assessProxy({ plain, forged }: Extract<Visit, { plain: unknown }>, isTls: boolean): Finding {
  const peer = plain.peer.replace(/^::ffff:(?=\d+\.)/, '')
  if (!plain.is_peer_trusted) {
    return plain.has_forwarded_for || isTls
      ? failed(`The proxy at ${peer} is not trusted, so all visitors share its address. Add it to TOKIBA_TRUST_PROXY`)
      : ok('no proxy was seen, and forwarding headers were not believed')
  }
  if (!plain.has_forwarded_for) {
    return failed(
      `${peer} is trusted but sets no X-Forwarded-For, so a visitor who comes that way can claim any address`,
    )
  }
  if (forged.host === FORGED_HOST) return failed(`${peer} passes on a visitor's own X-Forwarded-Host. Make it set one`)
  if ([plain, forged].some(({ protocol }) => protocol !== (isTls ? 'https' : 'http'))) {
    return failed(`${peer} does not set X-Forwarded-Proto to the scheme of the public URL`)
  }
  return ok(`${peer} is trusted, and sets the forwarding headers`)
}
