import type { Sql } from '../../../platform/db/database.ts'
import { idOf, walkSlices } from '../../../platform/db/walk.ts'
import type { Direction } from '../graph/store.ts'
import type { FollowRow, RelationKind, RelationRow } from '../graph/tables.ts'
import type { ImageRow } from '../media/tables.ts'
import type { PostRow } from '../posts/tables.ts'
import type { DismissalRow } from '../ranking/tables.ts'
import type { CommentRow, ReactionRow } from '../reactions/tables.ts'
import type { FeedTables } from '../schema.ts'

type Db = Sql<FeedTables>
type Slices<Row> = AsyncGenerator<Row[]>

export interface OwnRows {
  posts(): Slices<PostRow>
  comments(): Slices<CommentRow>
  likes(): Slices<ReactionRow>
  images(): Slices<ImageRow>
  follows(table: Direction): Slices<FollowRow>
  relations(kind: RelationKind): Slices<RelationRow>
  dismissals(): Slices<DismissalRow>
}

/** All of one person's rows, oldest first, `limit` at a time. */
export function ownRows(db: Db, userId: string, limit: number, signal?: AbortSignal): OwnRows {
  const walk = <Row extends { id: string }>(read: (after: string) => Promise<Row[]>): Slices<Row> =>
    walkSlices(read, idOf, signal)
  const posts = db.selectFrom('posts').selectAll().where('author_id', '=', userId).where('deleted_at', 'is', null)
  const comments = db.selectFrom('comments').selectAll().where('user_id', '=', userId)
  const likes = db.selectFrom('likes').selectAll().where('user_id', '=', userId)
  const images = db.selectFrom('images').selectAll().where('owner_id', '=', userId)
  const relations = db.selectFrom('relations').selectAll().where('user_id', '=', userId)
  const dismissals = db.selectFrom('dismissals').selectAll().where('viewer_id', '=', userId)
  return {
    posts: () => walk((after) => posts.where('id', '>', after).orderBy('id').limit(limit).execute()),
    comments: () => walk((after) => comments.where('id', '>', after).orderBy('id').limit(limit).execute()),
    likes: () => walk((after) => likes.where('id', '>', after).orderBy('id').limit(limit).execute()),
    images: () => walk((after) => images.where('id', '>', after).orderBy('id').limit(limit).execute()),
    follows(table) {
      const own = table === 'followers' ? 'author_id' : 'follower_id'
      const follows = db.selectFrom(table).select(['follower_id', 'author_id', 'id']).where(own, '=', userId)
      return walk((after) => follows.where('id', '>', after).orderBy('id').limit(limit).execute())
    },
    relations: (kind) =>
      walk((after) => relations.where('kind', '=', kind).where('id', '>', after).orderBy('id').limit(limit).execute()),
    dismissals: () =>
      walkSlices(
        (after) => dismissals.where('post_id', '>', after).orderBy('post_id').limit(limit).execute(),
        (row) => row.post_id,
        signal,
      ),
  }
}
