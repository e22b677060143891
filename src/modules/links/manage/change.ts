import { Refusal } from '../../../contracts/errors.ts'
import type { Link, LinkChange } from '../../../contracts/links/links.ts'
import type { User } from '../../accounts/index.ts'
import type { Caller, LinksContext } from '../context.ts'
import { originOf } from '../domains/names.ts'
import type { LinkUpdate } from '../store.ts'
import type { LinkAddress, LinkRow } from '../tables.ts'
import { requireLink } from './access.ts'
import { deleteLinks } from './clean-up.ts'
import { columnsOf, passwordColumnOf, withCheckedTargets } from './fields.ts'
import { toLink } from './present.ts'
import { updateLink } from './write.ts'

/** `link` is the row that the caller was found to have access to. Its key may have passed to another since. */
export async function editLink(links: LinksContext, link: LinkRow, edit: (row: LinkRow) => LinkUpdate): Promise<Link> {
  const changed = await links.db.transaction((tx) =>
    updateLink(links, tx, link, (row) => {
      if (row.id !== link.id) throw new Refusal('link_not_found')
      if (row.taken_down_at !== null) throw new Refusal('link_taken_down', 'Only an admin can restore this link')
      return edit(row)
    }),
  )
  if (!changed) throw new Refusal('link_not_found')
  return toLink(changed, links.publicUrl(), links.clock.now())
}

/** What the request leaves out stays exactly as it is. */
export async function changeLink(
  links: LinksContext,
  { user, origin }: Caller,
  address: LinkAddress,
  change: LinkChange,
): Promise<Link> {
  const link = await requireLink(links, user, address)
  const checked = await withCheckedTargets(links, change, [originOf(link.domain, links.publicUrl()), origin])
  const password = await passwordColumnOf(change)
  return editLink(links, link, (row) => ({ ...columnsOf(checked, row, links.clock.now()), ...password }))
}

export async function deleteLink(links: LinksContext, user: User, address: LinkAddress): Promise<void> {
  const link = await requireLink(links, user, address)
  const deleted = await links.db.transaction((tx) => deleteLinks(links, tx, [link], (row) => row.id === link.id))
  if (deleted.length === 0) throw new Refusal('link_not_found')
}
