import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import type { MadeLink, NewLink } from '../../../contracts/links/links.ts'
import type { User } from '../../accounts/index.ts'
import type { Caller, LinksContext } from '../context.ts'
import { originOf } from '../domains/names.ts'
import { isReserved } from '../keys/keys.ts'
import { ANONYMOUS, type LinkRow } from '../tables.ts'
import { columnsOf, passwordColumnOf, withCheckedTargets } from './fields.ts'
import { toLink } from './present.ts'
import { findTwin } from './reuse.ts'
import { newLinkRow } from './row.ts'
import { insertLinks } from './write.ts'

/** Checks a request and makes the row for it, as yet without a password, and without a key unless it has an alias. */
export async function draftLink(
  links: LinksContext,
  user: User | undefined,
  request: NewLink,
  otherOrigins: string[],
): Promise<LinkRow> {
  // Before any wait, so that the links of one bulk request are listed in its order.
  const id = links.newId()
  const alias = request.custom_alias
  if (alias && isReserved(alias)) {
    throw invalidFields({ field: 'custom_alias', code: 'alias_reserved', message: 'The server itself uses this path' })
  }
  const domain = await links.domains.resolve(request.domain, user)
  await links.domains.requireUsable(user, domain)
  const checked = await withCheckedTargets(links, request, [originOf(domain, links.publicUrl()), ...otherOrigins])
  const blank = newLinkRow({
    short_key: alias ?? '',
    domain,
    id,
    owner_id: user?.id ?? ANONYMOUS,
    target: '',
    is_alias: alias ? 1 : 0,
    created_at: links.clock.now(),
  })
  return { ...blank, ...columnsOf(checked, blank, blank.created_at) }
}

async function addUnderFreeKey(links: LinksContext, draft: LinkRow): Promise<LinkRow> {
  async function addIfFree(short_key: string): Promise<LinkRow | undefined> {
    return (await links.db.transaction((tx) => insertLinks(links, tx, [{ ...draft, short_key }])))[0]
  }
  if (!draft.is_alias) return links.keys.claim(draft, addIfFree)
  const row = await addIfFree(draft.short_key)
  if (!row) throw new Refusal('alias_taken', `The alias ${draft.short_key} is in use, or was before`)
  return row
}

/** A link that is reused does not count towards the creation limit. */
export async function saveDraft(
  links: LinksContext,
  { user, address }: Caller<User | undefined>,
  request: NewLink,
  draft: LinkRow,
): Promise<MadeLink> {
  const twin = request.reuse_existing && !request.password ? await findTwin(links, draft) : undefined
  const create = async (): Promise<LinkRow> =>
    addUnderFreeKey(links, { ...draft, ...(await passwordColumnOf(request)) })
  const row = twin ?? (await links.limits.within(user, address, create))
  return { ...toLink(row, links.publicUrl(), links.clock.now()), is_reused: row === twin }
}

export async function shorten(
  links: LinksContext,
  caller: Caller<User | undefined>,
  request: NewLink,
): Promise<MadeLink> {
  return saveDraft(links, caller, request, await draftLink(links, caller.user, request, [caller.origin]))
}
