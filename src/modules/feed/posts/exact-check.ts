import { toTime } from '../../../contracts/common.ts'
import type { Post } from '../../../contracts/feed/posts.ts'
import { toPerson, type User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { findFollowedAmong } from '../graph/store.ts'
import { OPEN_TO, type Relation, relationTo } from './audience.ts'
import { type PostRef, toPublicId } from './post-ref.ts'
import { findPosts } from './store.ts'
import type { PostRow } from './tables.ts'

export interface VisiblePost {
  row: PostRow
  author: User
  relation: Relation
}

/**
 * Keeps, in their order, the posts that the viewer may read now. Every post that is read passes through here. It asks
 * the primary, drops whatever it cannot account for, and catches nothing: if it cannot check, the read fails.
 */
export async function exactCheck(
  { db, directory }: FeedContext,
  viewer: User | undefined,
  refs: PostRef[],
): Promise<VisiblePost[]> {
  const authorIds = [...new Set(refs.map((ref) => ref.author_id))]
  const [rows, authors, followed] = await Promise.all([
    findPosts(db.primary, refs),
    directory.load(authorIds),
    findFollowedAmong(db.primary, viewer?.id, authorIds),
  ])
  const rowsById = new Map(rows.map((row) => [toPublicId(row), row]))
  return refs.flatMap((ref) => {
    const row = rowsById.get(toPublicId(ref))
    const author = authors.get(ref.author_id)
    if (!row || row.deleted_at !== null || !author || author.isSuspended) return []
    const relation = relationTo(author.id, viewer?.id, followed)
    return OPEN_TO[relation].includes(row.visibility) ? [{ row, author, relation }] : []
  })
}

export function toPost({ row, author }: Pick<VisiblePost, 'row' | 'author'>): Post {
  return {
    id: toPublicId(row),
    author: toPerson(author),
    text: row.text,
    visibility: row.visibility,
    version: row.version,
    created_at: toTime(row.created_at),
    // Part of a post's fixed shape. No route makes a like or a comment.
    like_count: 0,
    comment_count: 0,
    liked_by_me: false,
  }
}
