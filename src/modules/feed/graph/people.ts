import { Refusal } from '../../../contracts/errors.ts'
import type { Profile } from '../../../contracts/feed/people.ts'
import { isId } from '../../../platform/ids.ts'
import { toPerson, type User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { OPEN_TO, relationTo } from '../posts/audience.ts'
import { screenLinks } from '../posts/written-links.ts'
import { avatarUrl } from './authors.ts'
import { findTies, type Tie, tiedBy } from './relations.ts'
import { BLANK_PROFILE, findFollowersAmong, findProfiles } from './store.ts'

/** By id, username or `me`, suspended or not. An id wins, so nobody can pass for another by taking it as a name. */
export async function findPerson(
  { directory }: FeedContext,
  viewer: User | undefined,
  name: string,
): Promise<User | undefined> {
  if (name === 'me' && !viewer) throw new Refusal('unauthenticated')
  if (name === 'me' || name === viewer?.id) return viewer
  const byId = isId(name) ? await directory.findById(name) : undefined
  return byId && !byId.isTemporary ? byId : directory.findByName(name)
}

/** A suspended account is refused exactly as a missing one. */
export async function requirePerson(feed: FeedContext, viewer: User | undefined, name: string): Promise<User> {
  const person = await findPerson(feed, viewer, name)
  if (!person || person.isSuspended) throw new Refusal('user_not_found')
  return person
}

/** Suspended or not: what ends a tie takes this, or the tie would be stuck. */
export async function requireAccount(feed: FeedContext, viewer: User, name: string): Promise<User> {
  const person = await findPerson(feed, viewer, name)
  if (!person) throw new Refusal('user_not_found')
  return person
}

/** The person in whose name the caller asks to act. */
export async function requireActor(feed: FeedContext, caller: User, name: string): Promise<User> {
  const actor = await findPerson(feed, caller, name)
  if (actor?.id !== caller.id) throw new Refusal('forbidden', 'You may do this only in your own name')
  return actor
}

/** In their order, without suspended and unknown accounts. */
export async function loadActive({ directory }: FeedContext, ids: string[]): Promise<User[]> {
  const users = await directory.load(ids)
  return ids.flatMap((id) => users.get(id) ?? []).filter((user) => !user.isSuspended)
}

/** Loads in one batch what the profiles of these people need. */
export async function profilePresenter(
  { db, linkPort }: FeedContext,
  viewer: User | undefined,
  people: User[],
): Promise<(person: User) => Profile> {
  const ids = people.map((person) => person.id)
  const [rows, ties, followers] = await Promise.all([
    findProfiles(db.primary, ids),
    findTies(db.primary, viewer?.id, ids),
    findFollowersAmong(db.primary, viewer?.id, ids),
  ])
  const screen = await screenLinks(
    { linkPort },
    viewer,
    rows.map((row) => row.bio),
  )
  const followed = tiedBy(ties, 'following')
  return (person) => {
    const has = (kind: Tie['kind']): boolean => ties.some((tie) => tie.other_id === person.id && tie.kind === kind)
    const row = (!has('blocked_by') && rows.find((each) => each.user_id === person.id)) || BLANK_PROFILE
    const open = has('blocking') ? [] : OPEN_TO[relationTo(person.id, viewer?.id, followed)]
    const { text: bio, ...marks } = screen(row.bio, person.id)
    return {
      ...toPerson(person),
      avatar_url: avatarUrl(person.id, row.avatar_id),
      bio,
      ...marks,
      approves_followers: row.approves_followers === 1,
      post_count: open.reduce((sum, visibility) => sum + row[`${visibility}_post_count`], 0),
      follower_count: row.follower_count,
      following_count: row.following_count,
      follow_state: has('following') ? 'following' : has('requesting') ? 'requested' : 'none',
      follows_me: followers.has(person.id),
      requested_me: has('requested_by'),
      muted: has('muting'),
      blocked: has('blocking'),
      blocks_me: has('blocked_by'),
    }
  }
}

export async function presentProfile(feed: FeedContext, viewer: User | undefined, person: User): Promise<Profile> {
  return (await profilePresenter(feed, viewer, [person]))(person)
}

export async function readProfile(feed: FeedContext, viewer: User | undefined, name: string): Promise<Profile> {
  return presentProfile(feed, viewer, await requirePerson(feed, viewer, name))
}
