import { unescape as percentDecode } from 'node:querystring'
import type { ImportField } from '../../../contracts/links/import-fields.ts'
import { isBlank } from '../../../platform/tabular/values.ts'
import { isPossibleKey, isReserved } from '../keys/keys.ts'
import type { Mapping } from './presets.ts'
import { fault, shown } from './remarks.ts'

const MAX_OTHER_LINKS = 5

/** What a visitor's request would not bring to the link: path and query marks, the preview's `+`, or only dots. */
const UNREACHABLE_KEY = /[/\\?#+\s]|^\.+$/

/** What a spreadsheet makes of a key such as `007` or `12e34`. */
const NUMBER = /^[\d.,]+(E\+\d+)?$/

export type Cells = (field: ImportField) => string

export interface NamedAddress {
  /** Empty when the row names none. */
  host: string
  /** Undefined when the row has none. */
  key: string | undefined
}

export function cellsOf(cells: string[], mapping: Mapping): Cells {
  return (field) => cells[mapping[field] ?? -1] ?? ''
}

export function hostIn(text: string): string {
  return (URL.parse(/^https?:\/\//i.test(text) ? text : `https://${text}`)?.host ?? shown(text)).slice(0, 300)
}

/** A short link may lack its scheme, or be only a key. */
function splitLink(link: string): NamedAddress {
  const [, host, path] =
    /^(?:https?:\/\/)?([^/]+)\/([^?#]*)/i.exec(/^https?:\/\/[^/]*$/i.test(link) ? `${link}/` : link) ?? []
  if (host === undefined || path === undefined) return { host: '', key: link.replace(/^\//, '') || undefined }
  return { host: hostIn(host), key: percentDecode(path.replace(/\/$/, '')) }
}

/** A list as JSON, of names or of objects that have one. Undefined for any other text. */
export function namesInJson(cell: string): string[] | undefined {
  if (!cell.startsWith('[')) return undefined
  try {
    return (JSON.parse(cell) as ({ name?: unknown } | null)[]).map((item) => String(item?.name ?? item ?? ''))
  } catch {
    return undefined
  }
}

/** The row's own address first, then those of its other short links. */
export function addressesOf(cell: Cells): NamedAddress[] {
  const [key, domain, more] = [cell('short_key'), cell('domain'), cell('other_links')]
  const linked = splitLink(key.includes('/') && !cell('short_url') && !domain ? key : cell('short_url'))
  const isKeyBetter = key && !(linked.key !== undefined && (NUMBER.test(key) || key.includes('/')))
  const host = isBlank(domain) || domain === 'DEFAULT' ? linked.host : hostIn(domain)
  const own = { host, key: isKeyBetter ? key : linked.key }
  const others = (isBlank(more) ? [] : (namesInJson(more) ?? more.split(/[\s,;|]+/)))
    .filter(Boolean)
    .map(splitLink)
    .map((other) => ({ ...other, host: other.host || host }))
    .filter((other) => other.host !== own.host || other.key !== own.key)
  return [...(own.key === undefined && others.length > 0 ? [] : [own]), ...others.slice(0, MAX_OTHER_LINKS)]
}

export function checkKey(named: string): string {
  const key = named.normalize('NFC')
  if (!isPossibleKey(key) || UNREACHABLE_KEY.test(key)) throw fault('key_format', 'short_key', key)
  if (isReserved(key)) throw fault('key_reserved', 'short_key', key)
  return key
}
