import type { Card } from '../../../contracts/activity.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { User } from '../../accounts/index.ts'
import { checkCards } from '../activity/check.ts'
import type { FeedContext } from '../context.ts'
import { readRelations } from '../graph/relations.ts'
import { findOpenSubjects, type OnDegraded } from '../subjects/ask.ts'
import { OPEN_TO, type Relation, relationTo } from './audience.ts'
import { fromPublicId, type PostRef } from './post-ref.ts'
import { findPosts } from './store.ts'
import type { PostRow } from './tables.ts'

export interface VisiblePost {
  row: PostRow
  author: User
  relation: Relation
  /** Neither hides a post by itself. The home feed and the notices heed them. */
  isMuted: boolean
  wasUnfollowed: boolean
  card?: Card | undefined
}

/**
 * Keeps, in their order, the posts that the viewer may read now. Every post that is read passes through here. It asks
 * the primary and drops whatever it cannot account for. If the database cannot answer, the read fails.
 */
export async function exactCheck(
  feed: FeedContext,
  viewer: User | undefined,
  refs: PostRef[],
  onDegraded?: OnDegraded,
): Promise<VisiblePost[]> {
  // Content first and permission second, so that no text is judged by a permission older than itself.
  const rows = await findPosts(feed.db.primary, refs)
  if (rows.length === 0) return []
  const authorIds = [...new Set(rows.map((row) => row.author_id))]
  const [authors, { followed, blocked, muted, unfollowed }] = await Promise.all([
    feed.directory.load(authorIds),
    readRelations(feed.db.primary, viewer?.id, authorIds),
  ])

  const rowsById = new Map(rows.map((row) => [row.id, row]))
  const open: VisiblePost[] = []
  for (const { author_id, id } of refs) {
    const row = rowsById.get(id)
    const author = authors.get(author_id)
    if (row?.author_id !== author_id || row.deleted_at !== null) continue
    if (!author || author.isSuspended || blocked.has(author_id)) continue
    const relation = relationTo(author_id, viewer?.id, followed)
    if (!OPEN_TO[relation].includes(row.visibility)) continue
    open.push({ row, author, relation, isMuted: muted.has(author_id), wasUnfollowed: unfollowed.has(author_id) })
  }
  const subjects = open.filter(needsSubject).flatMap(({ row }) => row.subject ?? [])
  if (subjects.length === 0) return checkCards(feed, open, onDegraded)
  const allowed = await findOpenSubjects(feed, viewer, subjects, onDegraded)
  const kept = open.filter((post) => !needsSubject(post) || allowed.has(post.row.subject))
  return checkCards(feed, kept, onDegraded)
}

const needsSubject = ({ row, relation }: VisiblePost): boolean => row.subject !== null && relation !== 'self'

/** A hidden post is refused exactly as a missing one. */
export async function requireVisible(
  feed: FeedContext,
  viewer: User | undefined,
  publicId: string,
): Promise<VisiblePost> {
  const ref = fromPublicId(publicId)
  const [post] = ref ? await exactCheck(feed, viewer, [ref]) : []
  if (!post) throw new Refusal('post_not_found')
  return post
}
