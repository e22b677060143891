import type { Visibility } from '../../../contracts/feed/posts.ts'

/** What a reader is to an author. A guest is a stranger. */
export type Relation = 'self' | 'follower' | 'stranger'

/** The one statement of who may read what. */
export const OPEN_TO: Record<Relation, readonly Visibility[]> = {
  self: ['public', 'followers', 'private'],
  follower: ['public', 'followers'],
  stranger: ['public'],
}

export function relationTo(authorId: string, viewerId: string | undefined, followed: ReadonlySet<string>): Relation {
  if (authorId === viewerId) return 'self'
  return followed.has(authorId) ? 'follower' : 'stranger'
}

/** The count of its author's profile that holds a post. Who may see one with a subject or a card is not known here. */
export function countOf(post: {
  visibility: Visibility
  subject: string | null
  card: string | null
}): `${Visibility}_post_count` {
  return `${post.subject === null && post.card === null ? post.visibility : 'private'}_post_count`
}
