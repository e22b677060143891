import type { LinkAddress } from '../tables.ts'

/** Stands for whatever host the public URL names, so that stored links survive a move. */
export const DEFAULT_DOMAIN = ''

/**
 * Each account's claim to a host has keys of its own, so a false claim can neither block nor take over a key. The name
 * stays when the domain passes to an heir, since every link is stored under it. So it does not tell who owns it now.
 */
export function storedDomain(host: string, claimantId: string): string {
  return `${host}~${claimantId}`
}

export function claimedHost(domain: string): string {
  return domain.replace(/~.*/, '')
}

/** A Host header, without its port, its final dot and its capitals. */
export function bareHost(header: string): string {
  return header.toLowerCase().replace(/\.?(:\d*)?$/, '')
}

export function isSiteHost(host: string, publicUrl: string): boolean {
  return host === bareHost(new URL(publicUrl).host)
}

/** What callers call a domain. If the site has moved onto a custom host, the bare name means the default domain. */
export function hostOf(domain: string, publicUrl: string): string {
  if (domain === DEFAULT_DOMAIN) return new URL(publicUrl).host
  const host = claimedHost(domain)
  return isSiteHost(host, publicUrl) ? domain : host
}

export function originOf(domain: string, publicUrl: string): string {
  return domain === DEFAULT_DOMAIN ? publicUrl : `https://${claimedHost(domain)}`
}

export function shortUrl({ short_key, domain }: LinkAddress, publicUrl: string): string {
  return `${originOf(domain, publicUrl)}/${encodeURIComponent(short_key)}`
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
