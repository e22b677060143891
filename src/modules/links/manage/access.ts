import type { FastifyRequest } from 'fastify'
import { Refusal } from '../../../contracts/errors.ts'
import type { LinkFilter } from '../../../contracts/links/links.ts'
import { optionalUser, requireUser, type User } from '../../accounts/index.ts'
import type { Caller, LinksContext } from '../context.ts'
import { DEFAULT_DOMAIN } from '../domains/names.ts'
import { domainListId } from '../lists/listing.ts'
import type { ListFilter } from '../lists/store.ts'
import { findLink } from '../store.ts'
import type { LinkAddress, LinkRow } from '../tables.ts'

type NamesLink = FastifyRequest & { params: { short_key: string }; query: { domain?: string | undefined } }

export function callerOrGuestOf(request: FastifyRequest): Caller<User | undefined> {
  return { user: optionalUser(request), address: request.ip, origin: `${request.protocol}://${request.host}` }
}

export function callerOf(request: FastifyRequest): Caller {
  return { ...callerOrGuestOf(request), user: requireUser(request) }
}

export async function addressOf({ domains }: LinksContext, request: NamesLink): Promise<LinkAddress> {
  return {
    short_key: request.params.short_key,
    domain: await domains.resolve(request.query.domain, requireUser(request)),
  }
}

/** On a custom domain, whoever owns or shares the domain now. Who made the link does not matter there. */
export async function mayManageLink(links: LinksContext, user: User, row: LinkRow): Promise<boolean> {
  if (row.deleted_at !== null) return false
  return row.domain === DEFAULT_DOMAIN ? row.owner_id === user.id : links.domains.mayManage(user, row.domain)
}

export async function requireLink(links: LinksContext, user: User, address: LinkAddress): Promise<LinkRow> {
  const row = await findLink(links.db.primary, address)
  if (!row || !(await mayManageLink(links, user, row))) throw new Refusal('link_not_found')
  return row
}

/** The user's own links, or everyone's on a domain that they share. */
export async function filterFor(
  links: LinksContext,
  user: User,
  { q, tag, status, domain: named }: LinkFilter,
): Promise<ListFilter> {
  const domain = named ? await links.domains.resolve(named, user) : undefined
  const isShared = domain !== undefined && (await links.domains.mayManage(user, domain))
  return { ...(isShared ? { listId: domainListId(domain) } : { listId: user.id, domain }), tag, status, text: q }
}
