import type { Sql } from '../../../platform/db/database.ts'
import type { Span } from '../posts/store.ts'
import type { FeedTables } from '../schema.ts'
import type { Counts, FollowRow, ProfileRow } from './tables.ts'

type Db = Sql<FeedTables>
export type Pair = Pick<FollowRow, 'follower_id' | 'author_id'>
export type Direction = 'followers' | 'following'

const NO_COUNTS: Counts = {
  follower_count: 0,
  following_count: 0,
  public_post_count: 0,
  followers_post_count: 0,
  private_post_count: 0,
}

export const BLANK_PROFILE: Omit<ProfileRow, 'user_id'> = {
  ...NO_COUNTS,
  bio: '',
  avatar_id: null,
  approves_followers: 0,
}

/** Writes both directions, so it needs a transaction, which holds the pair. */
export async function insertFollow(tx: Db, follow: FollowRow): Promise<void> {
  await tx.insertInto('following').values(follow).execute()
  await tx.insertInto('followers').values(follow).execute()
}

/** Deletes both directions, so it needs a transaction. False when there was no such follow. */
export async function deleteFollow(tx: Db, { follower_id, author_id }: Pair): Promise<boolean> {
  const remove = async (table: Direction): Promise<boolean> => {
    const query = tx.deleteFrom(table).where((eb) => eb.and({ follower_id, author_id }))
    return (await query.executeTakeFirst()).numDeletedRows > 0
  }
  return (await remove('following')) && remove('followers')
}

/** Those of `ids` who follow the viewer. */
export async function findFollowersAmong(db: Db, viewerId: string | undefined, ids: string[]): Promise<Set<string>> {
  if (viewerId === undefined || ids.length === 0) return new Set()
  const rows = await db
    .selectFrom('followers')
    .select('follower_id')
    .where('author_id', '=', viewerId)
    .where('follower_id', 'in', ids)
    .execute()
  return new Set(rows.map((row) => row.follower_id))
}

/** The newest follow first. */
export function listFollows(db: Db, table: Direction, userId: string, { before, limit }: Span): Promise<FollowRow[]> {
  const query = db
    .selectFrom(table)
    .select(['follower_id', 'author_id', 'id'])
    .where(table === 'followers' ? 'author_id' : 'follower_id', '=', userId)
    .orderBy('id', 'desc')
    .limit(limit)
  return (before ? query.where('id', '<', before) : query).execute()
}

/** Holds the row until the transaction ends. Take several in the order of their ids, or two writers can deadlock. */
export function addToCount(db: Db, userId: string, count: keyof Counts, step: number): Promise<ProfileRow> {
  return db
    .insertInto('profiles')
    .values({ user_id: userId, ...BLANK_PROFILE, [count]: step })
    .onConflict((c) => c.column('user_id').doUpdateSet((eb) => ({ [count]: eb(`profiles.${count}`, '+', step) })))
    .returningAll()
    .executeTakeFirstOrThrow()
}

export async function findProfiles(db: Db, userIds: string[]): Promise<ProfileRow[]> {
  return userIds.length === 0 ? [] : db.selectFrom('profiles').selectAll().where('user_id', 'in', userIds).execute()
}

/** Makes the row if it is missing, and holds it until the transaction ends. */
export function holdProfile(tx: Db, userId: string): Promise<ProfileRow> {
  return addToCount(tx, userId, 'follower_count', 0)
}

export async function updateProfile(
  tx: Db,
  userId: string,
  change: Partial<Pick<ProfileRow, 'bio' | 'avatar_id' | 'approves_followers'>>,
): Promise<void> {
  await tx
    .insertInto('profiles')
    .values({ user_id: userId, ...BLANK_PROFILE, ...change })
    .onConflict((c) => c.column('user_id').doUpdateSet(change))
    .execute()
}

export function listMostFollowed(db: Db, limit: number): Promise<ProfileRow[]> {
  return db.selectFrom('profiles').selectAll().orderBy('follower_count', 'desc').limit(limit).execute()
}
