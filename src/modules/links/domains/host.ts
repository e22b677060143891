import { parse } from 'tldts'
import { invalidFields, type Refusal } from '../../../contracts/errors.ts'
import { bareHost, isSiteHost } from './names.ts'

/** The name of its TXT record is longer by a label, and may have 253 characters. */
const MAX_HOST_LENGTH = 245
const LABEL = /^(?!-)[a-z\d-]{1,63}(?<!-)$/

/** The ASCII form of a host that was typed or pasted in any script, perhaps as a URL. */
export function toHost(input: string): string | undefined {
  const text = input.trim()
  const url = URL.parse(/^[a-z]+:\/\//i.test(text) ? text : `https://${text}`)
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return undefined
  const host = bareHost(url.host)
  return host.length <= MAX_HOST_LENGTH && host.split('.').every((label) => LABEL.test(label)) ? host : undefined
}

function refuse(code: string, message: string): Refusal {
  return invalidFields({ field: 'host', code, message })
}

/** A verified domain serves nothing but links, so it may not be a name by which people reach the site. */
export function requireNotSite(host: string, siteOrigins: string[]): void {
  if (siteOrigins.some((origin) => URL.parse(origin) && isSiteHost(host, origin))) {
    throw refuse('host_is_site', `${host} is this site's own host`)
  }
}

export function checkHost(input: string, siteOrigins: string[]): string {
  const host = toHost(input)
  const parts = parse(host ?? '', { allowPrivateDomains: true })
  if (!host || parts.isIp) throw refuse('host_format', 'Give a host name, such as go.example.org')
  requireNotSite(host, siteOrigins)
  if (!parts.domain) throw refuse('host_is_suffix', `${host} is a public suffix. Give a name under it`)
  return host
}
