import type { Page } from '../../../contracts/common.ts'
import type { Suggestion } from '../../../contracts/feed/people.ts'
import { toPerson, type User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { loadActive, profilePresenter } from './people.ts'
import { findTies, readRelations } from './relations.ts'
import { type Direction, listFollows, listMostFollowed } from './store.ts'

// Together these bound the work, whatever the size of the graph.
const FRIENDS = 12
const FOLLOWS_PER_FRIEND = 50
const FOLLOWERS = 30
const POPULAR = 100
const NEWEST = 30
const NAMED_FRIENDS = 2

interface Candidate {
  id: string
  reason: Suggestion['reason']
  /** People whom the viewer follows, and who follow this one. */
  via: string[]
}

async function listLatest({ db }: FeedContext, direction: Direction, userId: string, limit: number): Promise<string[]> {
  const rows = await listFollows(db.primary, direction, userId, { before: undefined, limit })
  return rows.map((row) => (direction === 'followers' ? row.follower_id : row.author_id))
}

/** Whom the viewer's latest follows have lately followed, the most shared first. */
async function fromNetwork(feed: FeedContext, viewer: User, friends: User[]): Promise<Candidate[]> {
  const { muted } = await readRelations(
    feed.db.primary,
    viewer.id,
    friends.map((friend) => friend.id),
  )
  const via = new Map<string, string[]>()
  // One after another, so that a request holds one connection.
  for (const friend of friends.filter(({ id }) => !muted.has(id))) {
    for (const id of await listLatest(feed, 'following', friend.id, FOLLOWS_PER_FRIEND)) {
      via.set(id, [...(via.get(id) ?? []), friend.id])
    }
  }
  return [...via]
    .map(([id, ids]): Candidate => ({ id, reason: 'network', via: ids }))
    .sort((a, b) => b.via.length - a.via.length)
}

/** The best first, each once. The last two sources need no follows, so a newcomer has them. */
async function gather(feed: FeedContext, viewer: User, friends: User[]): Promise<Candidate[]> {
  const because = (reason: Candidate['reason'], ids: string[]): Candidate[] =>
    ids.map((id) => ({ id, reason, via: [] }))
  const [network, followers, mostFollowed, newest] = await Promise.all([
    fromNetwork(feed, viewer, friends),
    listLatest(feed, 'followers', viewer.id, FOLLOWERS),
    listMostFollowed(feed.db.stale, POPULAR),
    feed.directory.search({ limit: NEWEST }),
  ])
  const popular = mostFollowed.filter((row) => row.public_post_count > 0).map((row) => row.user_id)
  const all = [
    ...network.filter(({ via }) => via.length > 1),
    ...because('follows_me', followers),
    ...network.filter(({ via }) => via.length === 1),
    ...because('popular', popular),
    ...because(
      'new',
      newest.items.map((user) => user.id),
    ),
  ]
  const seen = new Set([viewer.id])
  return all.filter(({ id }) => !seen.has(id) && seen.add(id))
}

/** One page only. Nobody is suggested whom the viewer has any tie to, be it a follow, a request, a mute or a block. */
export async function suggestPeople(feed: FeedContext, viewer: User, limit: number): Promise<Page<Suggestion>> {
  const friends = await loadActive(feed, await listLatest(feed, 'following', viewer.id, FRIENDS))
  const candidates = new Map((await gather(feed, viewer, friends)).map((candidate) => [candidate.id, candidate]))
  for (const tie of await findTies(feed.db.primary, viewer.id, [...candidates.keys()])) candidates.delete(tie.other_id)
  const people = (await loadActive(feed, [...candidates.keys()])).slice(0, limit)
  const present = await profilePresenter(feed, viewer, people)
  const items = people.flatMap((person) => {
    const candidate = candidates.get(person.id)
    if (!candidate) return []
    const followed_by = friends.filter(({ id }) => candidate.via.includes(id)).slice(0, NAMED_FRIENDS)
    return { ...present(person), reason: candidate.reason, followed_by: followed_by.map(toPerson) }
  })
  return { items, next_cursor: null }
}
