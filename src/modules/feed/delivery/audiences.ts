import type { Sql } from '../../../platform/db/database.ts'
import { prepared } from '../../../platform/db/prepared.ts'
import type { FeedTables } from '../schema.ts'

type Db = Sql<FeedTables>

const audiencePage = prepared((db: Db, $: { authorId: string; after: string; limit: number }) =>
  db
    .selectFrom('audiences')
    .select('viewer_id')
    .where('author_id', '=', $.authorId)
    .where('viewer_id', '>', $.after)
    .orderBy('viewer_id')
    .limit($.limit),
)

export interface AudienceSlice {
  viewerIds: string[]
  isLast: boolean
}

/** Active followers in the order of their ids, which a walk through all of them can resume from. */
export async function readAudience(db: Db, authorId: string, after: string, size: number): Promise<AudienceSlice> {
  const rows = await audiencePage(db, { authorId, after, limit: size + 1 })
  return { viewerIds: rows.slice(0, size).map((row) => row.viewer_id), isLast: rows.length <= size }
}

export async function countAudience(db: Db, authorId: string, most: number): Promise<number> {
  const few = db.selectFrom('audiences').select('viewer_id').where('author_id', '=', authorId).limit(most)
  const { count } = await db
    .selectFrom(few.as('few'))
    .select((eb) => eb.fn.countAll().as('count'))
    .executeTakeFirstOrThrow()
  return Number(count)
}

export async function joinAudiences(db: Db, viewer_id: string, authorIds: string[]): Promise<void> {
  if (authorIds.length === 0) return
  await db
    .insertInto('audiences')
    .values(authorIds.map((author_id) => ({ author_id, viewer_id })))
    .onConflict((c) => c.doNothing())
    .execute()
}

export const leaveAudiences = prepared((db: Db, $: { viewerId: string; authorIds: string[] }) =>
  db.deleteFrom('audiences').where('author_id', 'in', $.authorIds).where('viewer_id', '=', $.viewerId),
)

const followedPage = prepared((db: Db, $: { viewerId: string; after: string; limit: number }) =>
  db
    .selectFrom('following')
    .select('author_id')
    .where('follower_id', '=', $.viewerId)
    .where('author_id', '>', $.after)
    .orderBy('author_id')
    .limit($.limit),
)

export async function listFollowedAfter(db: Db, viewerId: string, after: string, limit: number): Promise<string[]> {
  return (await followedPage(db, { viewerId, after, limit })).map((row) => row.author_id)
}
