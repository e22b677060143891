import type { Link } from '../../src/contracts/links/links.ts'

export const LOOPBACK = /^(localhost|127\.0\.0\.1|\[::1\])$/
/** A dotted name or localhost, perhaps with a port, and no scheme before it. */
const BARE_HOST = /^(localhost|[^\s/?#:@.]+(\.[^\s/?#:@.]+)+\.?)(:\d+)?([/?#]|$)/i

/** What was typed, with https:// in front if it plainly begins with a host. */
export function completeUrl(typed: string): string {
  const text = typed.trim()
  return BARE_HOST.test(text) ? `https://${text}` : text
}

/** A server without a public URL calls itself localhost, which is no use to a reader who reached it by another name. */
export function shareableUrl({ short_url }: Pick<Link, 'short_url'>, pageOrigin: string = location.origin): string {
  const url = new URL(short_url)
  return LOOPBACK.test(url.hostname) ? pageOrigin + url.pathname : short_url
}

/** As a browser's address bar shows it. Escapes of ASCII and of what cannot be seen stay as they are. */
export function readableUrl(url: string): string {
  return url.replace(/^https:\/\//, '').replace(/(%[89a-f][0-9a-f])+/gi, (escaped) => {
    try {
      return decodeURIComponent(escaped).replace(/[\p{C}\p{Z}]/gu, encodeURIComponent)
    } catch {
      return escaped
    }
  })
}

export function shortName(link: Pick<Link, 'short_url' | 'short_key'>): string {
  return `${new URL(shareableUrl(link)).host}/${link.short_key}`
}
