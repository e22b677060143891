import { getDomain } from 'tldts'
import { type Canonical, hostAndParents } from '../canonical.ts'

/** The host itself, and up to four names that begin with its registrable domain. */
function hostsOf(host: string): string[] {
  const domain = getDomain(host, { extractHostname: false, validateHostname: false }) ?? host
  return [
    host,
    ...hostAndParents(host)
      .filter((name) => name.length >= domain.length)
      .slice(-4),
  ]
}

/** The path with and without its query, and up to four folders that begin with the root. */
function pathsOf({ path, query }: Canonical): string[] {
  const segments = path.split('/').slice(0, -1).slice(0, 4)
  return [path + query, path, ...segments.map((_, index) => `${segments.slice(0, index + 1).join('/')}/`)]
}

/** At most 30 texts, under any of which the URL may be listed. */
export function expressionsOf(url: Canonical): string[] {
  const paths = pathsOf(url)
  return [...new Set(hostsOf(url.host).flatMap((host) => paths.map((path) => host + path)))]
}
