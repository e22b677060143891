import { isIP } from 'node:net'
import { parse } from 'csv-parse/sync'
import { type Canonical, canonicalise, hostAndParents, parseHost } from '../canonical.ts'

const WEB_URL = /^https?:\/\//i
const URLHAUS_PAGES = 'https://urlhaus.abuse.ch/url/'
/** The separator after a quoted URL in the first column, or before a URL in another. */
const DELIMITER = /^"https?:[^"]*"([,;\t])|^[^#]*?([,;\t]) ?"?https?:\/\//i
/** Hosts files define these for the machine itself. */
const OWN_NAMES = /^(localhost(\.localdomain)?|local|broadcasthost|ip6-\w+|0\.0\.0\.0)$/i

/** It has a slash, so it never equals a host. The scheme and the port are left out. */
function urlEntry({ host, path, query }: Canonical): string {
  return host + path + query
}

/** A list blocks the URL if it holds any of these. */
export function entriesFor(url: Canonical): string[] {
  return [urlEntry(url), ...hostAndParents(url.host)]
}

function urlIn(text: string | undefined): string[] | undefined {
  const url = URL.parse(text ?? '')
  return url ? [urlEntry(canonicalise(url))] : undefined
}

/** A row of URLhaus holds the listed URL, and that of its own page about it. */
function urlInRow(row: string, delimiter: string): string[] | undefined {
  try {
    const [fields = []] = parse(row, { delimiter, relax_quotes: true, trim: true })
    return urlIn(fields.find((field) => WEB_URL.test(field) && !field.startsWith(URLHAUS_PAGES)))
  } catch {
    return undefined
  }
}

/** A comma or a semicolon may belong to the URL or begin the next column, so both readings are blocked. */
function urlsAtStart(line: string): string[] | undefined {
  const readings = [/\t|\s+#/, /[,;\s]/].flatMap((end) => urlIn(line.split(end, 1)[0]) ?? [])
  return readings.length > 0 ? [...new Set(readings)] : undefined
}

function hostsIn(line: string): string[] | undefined {
  const [first = '', ...rest] = line.replace(/#.*/, '').trim().split(/\s+/)
  if (rest.length > 0 && !isIP(first)) return undefined
  const names = rest.length > 0 ? rest : [first.replace(/^\|\|(.+)\^$/, '$1')]
  const hosts = names
    .filter((name) => !OWN_NAMES.test(name))
    .map((name) => parseHost(isIP(name) === 6 ? `[${name}]` : name))
  return hosts.every((host) => host !== undefined) ? hosts : undefined
}

/** What one line of any of the formats blocks: nothing for a comment, and undefined if it cannot be understood. */
export function entriesInLine(text: string): string[] | undefined {
  const line = text.trim()
  if (/^("?#|!|$)/.test(line)) return []
  if (WEB_URL.test(line)) return urlsAtStart(line)
  const delimiter = DELIMITER.exec(line)?.slice(1).join('')
  return delimiter ? urlInRow(line, delimiter) : hostsIn(line)
}
