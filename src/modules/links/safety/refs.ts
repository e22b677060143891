import { unescape as percentDecode } from 'node:querystring'
import type { Sql } from '../../../platform/db/database.ts'
import { ID_LENGTH } from '../../../platform/ids.ts'
import type { LinksContext } from '../context.ts'
import { DEFAULT_DOMAIN, originOf } from '../domains/names.ts'
import { findLinksByKeys } from '../store.ts'
import type { LinkAddress, LinkRow, LinkTables } from '../tables.ts'

/** Names a link whoever owns its domain, which a host and a key alone do not. */
export function refOf({ short_key, domain }: LinkAddress): string {
  return `${short_key}@${domain}`
}

export function addressIn(ref: string): LinkAddress {
  const at = ref.lastIndexOf('@')
  return { short_key: ref.slice(0, at), domain: ref.slice(at + 1) }
}

/** Leaves out those that are unknown or deleted. */
export async function findByRefs(db: Sql<LinkTables>, refs: string[]): Promise<LinkRow[]> {
  const rows = await findLinksByKeys(
    db,
    refs.map((ref) => addressIn(ref).short_key),
  )
  const live = new Map(rows.filter((row) => row.deleted_at === null).map((row) => [refOf(row), row]))
  return [...new Set(refs)].flatMap((ref) => live.get(ref) ?? [])
}

/** What a report names. A ref alone would not do: undoing an import frees a key for another link. */
export function subjectOf(link: LinkRow): string {
  return link.id + refOf(link)
}

export function refIn(subject: string): string {
  return subject.slice(ID_LENGTH)
}

/** Where a visit of the key on that host looks for its link, in order. */
export function visitedAt({ domains }: Pick<LinksContext, 'domains'>, host: string, key: string): LinkAddress[] {
  const route = domains.route(host)
  const searched = [...(route ? [route.domain] : []), ...(!route || route.isSite ? [DEFAULT_DOMAIN] : [])]
  return searched.map((domain) => ({ short_key: key.normalize('NFC'), domain }))
}

/** For people to read. */
export function nameOf({ short_key, domain }: LinkAddress, publicUrl: string): string {
  return `${new URL(originOf(domain, publicUrl)).host}/${short_key}`
}

/** The page of that path, searching for the link. The router reads a value as JSON, so a key of digits needs quotes. */
export function searchFor(path: string, text: string): string {
  return `${path}?q=${encodeURIComponent(JSON.stringify(text))}`
}

export const ADMIN_PAGE = '/links/safety'
export const OWNER_PAGE = '/links'

/** The key in a short link as someone pasted it: perhaps without its scheme, or with a query or a preview's plus. */
export function keyIn(text: string): string {
  const path = text.replace(/^(https?:\/\/)?[^/]*\//i, '').replace(/(\+|\+report|\/)?([?#].*)?$/, '')
  return percentDecode(path).replaceAll('\0', ' ').normalize('NFC')
}
