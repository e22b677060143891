import type { Sql } from '../../../platform/db/database.ts'
import type { PostRef } from '../posts/post-ref.ts'
import type { Span } from '../posts/store.ts'
import type { FeedTables } from '../schema.ts'

type Db = Sql<FeedTables>

export async function listUnderSubject(db: Db, subject: string, { author_id, id }: PostRef): Promise<void> {
  await db.insertInto('subject_posts').values({ subject, id, author_id }).execute()
}

export async function unlistFromSubject(db: Db, subject: string, { id }: PostRef): Promise<void> {
  await db.deleteFrom('subject_posts').where('subject', '=', subject).where('id', '=', id).execute()
}

/** Everyone's, unless an author is given. */
export function selectRefsAbout(
  db: Db,
  subject: string,
  { before, limit }: Span,
  authorId?: string,
): Promise<PostRef[]> {
  let query = db.selectFrom('subject_posts').select(['author_id', 'id']).where('subject', '=', subject)
  if (authorId !== undefined) query = query.where('author_id', '=', authorId)
  if (before) query = query.where('id', '<', before)
  return query.orderBy('id', 'desc').limit(limit).execute()
}
