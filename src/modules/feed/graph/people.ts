import type { UserQuery } from '../../../contracts/accounts.ts'
import type { Page, PageQuery } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { Profile } from '../../../contracts/feed/people.ts'
import { isId } from '../../../platform/ids.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import { toPerson, type User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { OPEN_TO, relationTo } from '../posts/audience.ts'
import { type Direction, findFollowedAmong, findFollowersAmong, findProfiles, listFollows, NO_COUNTS } from './store.ts'

/** By id, username or `me`, suspended or not. An id wins, so nobody can pass for another by taking it as a name. */
export async function findPerson(
  { directory }: FeedContext,
  viewer: User | undefined,
  name: string,
): Promise<User | undefined> {
  if (name === 'me' && !viewer) throw new Refusal('unauthenticated')
  if (name === 'me' || name === viewer?.id) return viewer
  return (isId(name) ? await directory.findById(name) : undefined) ?? directory.findByName(name)
}

/** A suspended account is refused exactly as a missing one. */
export async function requirePerson(feed: FeedContext, viewer: User | undefined, name: string): Promise<User> {
  const person = await findPerson(feed, viewer, name)
  if (!person || person.isSuspended) throw new Refusal('user_not_found')
  return person
}

/** Loads in one batch what the profiles of these people need. */
async function profilePresenter(
  { db }: FeedContext,
  viewer: User | undefined,
  people: User[],
): Promise<(person: User) => Profile> {
  const ids = people.map((person) => person.id)
  const [rows, followed, followers] = await Promise.all([
    findProfiles(db.primary, ids),
    findFollowedAmong(db.primary, viewer?.id, ids),
    findFollowersAmong(db.primary, viewer?.id, ids),
  ])
  return (person) => {
    const counts = rows.find((row) => row.user_id === person.id) ?? NO_COUNTS
    const open = OPEN_TO[relationTo(person.id, viewer?.id, followed)]
    return {
      ...toPerson(person),
      post_count: open.reduce((sum, visibility) => sum + counts[`${visibility}_post_count`], 0),
      follower_count: counts.follower_count,
      following_count: counts.following_count,
      follow_state: followed.has(person.id) ? 'following' : 'none',
      follows_me: followers.has(person.id),
    }
  }
}

export async function readProfile(feed: FeedContext, viewer: User | undefined, name: string): Promise<Profile> {
  const person = await requirePerson(feed, viewer, name)
  return (await profilePresenter(feed, viewer, [person]))(person)
}

export async function searchPeople(feed: FeedContext, viewer: User, query: UserQuery): Promise<Page<Profile>> {
  // Pages show a username with an @ before it, so people type one.
  const page = await feed.directory.search({ ...query, q: query.q?.replace(/^[@＠]/, '') })
  return { ...page, items: page.items.map(await profilePresenter(feed, viewer, page.items)) }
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
  const page = toPage(
    await listFollows(feed.db.primary, direction, person.id, span),
    limit,
    (follow) => follow.id,
    (follow) => (direction === 'followers' ? follow.follower_id : follow.author_id),
  )
  const users = await feed.directory.load(page.items)
  const people = page.items.flatMap((id) => users.get(id) ?? []).filter((user) => !user.isSuspended)
  return { ...page, items: people.map(await profilePresenter(feed, viewer, people)) }
}
