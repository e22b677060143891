import type { LinksContext } from '../context.ts'
import { hashTarget } from '../lists/listing.ts'
import { findListingsByTarget } from '../lists/store.ts'
import { loadListed } from '../lists/walk.ts'
import type { LinkRow } from '../tables.ts'
import { variantsOf } from './row.ts'

const MAX_CANDIDATES = 200

/** All that a visitor could notice. */
const BEHAVIOUR = [
  'domain',
  'target',
  'is_active',
  'forward_query',
  'counts_clicks',
  'forces_preview',
  'rules',
  'password_hash',
  'max_clicks',
  'starts_at',
  'expires_at',
  'taken_down_at',
] as const

function behaviourOf(row: LinkRow): string {
  const split = variantsOf(row).map(({ url, weight }) => [url, weight])
  return JSON.stringify([...BEHAVIOUR.map((column) => row[column]), split])
}

/** The owner's newest link that does just what the draft would. A link with a click limit is not for sharing. */
export async function findTwin({ db }: LinksContext, draft: LinkRow): Promise<LinkRow | undefined> {
  if (draft.max_clicks !== null) return undefined
  const listed = await findListingsByTarget(db.primary, draft.owner_id, hashTarget(draft.target), MAX_CANDIDATES)
  const named = listed.filter(({ short_key }) => !draft.is_alias || short_key === draft.short_key)
  const wanted = behaviourOf(draft)
  return (await loadListed(db.primary, named)).find((row) => behaviourOf(row) === wanted)
}
