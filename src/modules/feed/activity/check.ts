import type { Card, CardRequest } from '../../../contracts/activity.ts'
import type { FeedContext } from '../context.ts'
import type { Relation } from '../posts/audience.ts'
import type { PostRow } from '../posts/tables.ts'
import type { OnDegraded } from '../subjects/ask.ts'
import { askPort } from '../subjects/ports.ts'

/** Gives posts their cards. One whose card is empty, or whose port is absent, fails or is late, stays only for its author. */
export async function checkCards<Post extends { row: PostRow; relation: Relation; card?: Card | undefined }>(
  feed: FeedContext,
  posts: Post[],
  onDegraded?: OnDegraded,
): Promise<Post[]> {
  const requests = new Map<Post, CardRequest>()
  for (const post of posts) {
    if (post.row.card !== null) requests.set(post, { ...JSON.parse(post.row.card), authorId: post.row.author_id })
  }
  if (requests.size === 0) return posts
  const described = await askPort(
    () => feed.cards?.describe([...requests.values()]),
    (error) => {
      feed.onSubjectsFailed(error)
      onDegraded?.()
    },
  )
  const cards = new Map([...requests.keys()].map((post, index) => [post, described?.[index]]))
  return posts.flatMap((post): Post[] => {
    const card = cards.get(post)
    if (card) return [{ ...post, card }]
    return !cards.has(post) || post.relation === 'self' ? [post] : []
  })
}
