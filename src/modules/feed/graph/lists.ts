import type { UserQuery } from '../../../contracts/accounts.ts'
import type { Page, PageQuery } from '../../../contracts/common.ts'
import type { Profile } from '../../../contracts/feed/people.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { loadActive, profilePresenter, requirePerson } from './people.ts'
import { listRelations } from './relation-store.ts'
import { readRelations } from './relations.ts'
import { type Direction, listFollows } from './store.ts'

export type OwnList = 'blocking' | 'muting' | 'requested_by'

/** The cursor after a page that had room only for the exact match. */
const AFTER_EXACT = 'rest'

async function presentUnblocked(feed: FeedContext, viewer: User, people: User[]): Promise<Profile[]> {
  const profiles = people.map(await profilePresenter(feed, viewer, people))
  return profiles.filter((profile) => !profile.blocked && !profile.blocks_me)
}

/** Whoever has exactly this username comes first, or a short name would be lost among those that contain it. */
async function findMatches({ directory }: FeedContext, query: UserQuery): Promise<Page<User>> {
  // Pages show a username with an @ before it, so people type one.
  const q = query.q?.trim().replace(/^[@＠]/, '')
  const exact = q ? await directory.findByName(q) : undefined
  const pinned = exact && !exact.isSuspended && !query.cursor ? [exact] : []
  const limit = query.limit - pinned.length
  if (limit === 0) return { items: pinned, next_cursor: AFTER_EXACT }
  const page = await directory.search({ q, limit, cursor: query.cursor === AFTER_EXACT ? undefined : query.cursor })
  return { ...page, items: [...pinned, ...page.items.filter((user) => user.id !== exact?.id)] }
}

export async function searchPeople(feed: FeedContext, viewer: User, query: UserQuery): Promise<Page<Profile>> {
  const page = await findMatches(feed, query)
  return { ...page, items: await presentUnblocked(feed, viewer, page.items) }
}

export async function listRelated(
  feed: FeedContext,
  viewer: User,
  name: string,
  direction: Direction,
  { cursor, limit }: PageQuery,
): Promise<Page<Profile>> {
  const span = { before: idCursor(cursor), limit: limit + 1 }
  const person = await requirePerson(feed, viewer, name)
  const { blocked } = await readRelations(feed.db.primary, viewer.id, [person.id])
  const page = toPage(
    blocked.size > 0 ? [] : await listFollows(feed.db.primary, direction, person.id, span),
    limit,
    (follow) => follow.id,
    (follow) => (direction === 'followers' ? follow.follower_id : follow.author_id),
  )
  return { ...page, items: await presentUnblocked(feed, viewer, await loadActive(feed, page.items)) }
}

export async function listOwn(
  feed: FeedContext,
  owner: User,
  kind: OwnList,
  { cursor, limit }: PageQuery,
): Promise<Page<Profile>> {
  const page = toPage(
    await listRelations(feed.db.primary, owner.id, kind, { before: idCursor(cursor), limit: limit + 1 }),
    limit,
    (row) => row.id,
    (row) => row.other_id,
  )
  const people = await loadActive(feed, page.items)
  return { ...page, items: people.map(await profilePresenter(feed, owner, people)) }
}
