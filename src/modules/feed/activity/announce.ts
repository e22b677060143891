import type { ContestAnnouncement } from '../../../contracts/feed/activity.ts'
import type { Post } from '../../../contracts/feed/posts.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { readPost } from '../posts/posts.ts'
import { publishPost } from '../posts/publish.ts'
import type { CardPort } from './port.ts'

export async function announceContest(
  feed: FeedContext,
  cards: CardPort,
  user: User,
  { contest_id, text }: ContestAnnouncement,
  key: string | undefined,
): Promise<Post> {
  await cards.requireAnnouncer(user, contest_id)
  const card = { kind: 'contest' as const, ids: [contest_id] }
  const { id } = await publishPost(feed, user, { text, visibility: 'public', card }, key)
  return readPost(feed, user, id)
}
