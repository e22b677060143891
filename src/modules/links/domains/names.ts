import { invalidFields } from '../../../contracts/errors.ts'
import type { LinkAddress } from '../tables.ts'

/** Stands for whatever host the public URL names, so that stored links survive a move. */
export const DEFAULT_DOMAIN = ''

export function hostOf(domain: string, publicUrl: string): string {
  return domain === DEFAULT_DOMAIN ? new URL(publicUrl).host : domain
}

export function shortUrl({ short_key, domain }: LinkAddress, publicUrl: string): string {
  return `${domain === DEFAULT_DOMAIN ? publicUrl : `https://${domain}`}/${encodeURIComponent(short_key)}`
}

/** The stored form of a domain that a caller named. */
export function resolveDomain(named: string | null | undefined, publicUrl: string): string {
  const { host, hostname } = new URL(publicUrl)
  if (!named || [host, hostname].includes(named.toLowerCase())) return DEFAULT_DOMAIN
  throw invalidFields({ field: 'domain', code: 'unknown_domain', message: `This server has only the domain ${host}` })
}

/** A server that listens on loopback answers to all of these. */
const LOOPBACK = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1?\]|\[::ffff:7f00:1\])$/

/** The scheme is left out, since a site's http address mostly leads on to its https one. */
function serverOf({ hostname, port }: URL): string {
  const name = hostname.replace(/\.$/, '').replace(LOOPBACK, 'localhost')
  return port === '80' || port === '443' ? `${name}:` : `${name}:${port}`
}

export function isOnServer(url: URL, origins: string[]): boolean {
  return origins.flatMap((origin) => URL.parse(origin) ?? []).some((own) => serverOf(own) === serverOf(url))
}
