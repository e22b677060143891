import type { Author } from '../../../contracts/feed/people.ts'
import type { Sql } from '../../../platform/db/database.ts'
import { toPerson, type User } from '../../accounts/index.ts'
import type { FeedTables } from '../schema.ts'

/** A new picture has a new address, so a page never shows the old one. */
export function avatarUrl(userId: string, avatarId: string | null): string | null {
  return avatarId && `/api/v1/users/${userId}/avatar?v=${avatarId}`
}

/** The avatar's address of each of these people who has one, in one query. */
export async function loadAvatarUrls(db: Sql<FeedTables>, userIds: string[]): Promise<Map<string, string | null>> {
  if (userIds.length === 0) return new Map()
  const rows = await db
    .selectFrom('profiles')
    .select(['user_id', 'avatar_id'])
    .where('user_id', 'in', [...new Set(userIds)])
    .where('avatar_id', 'is not', null)
    .execute()
  return new Map(rows.map((row) => [row.user_id, avatarUrl(row.user_id, row.avatar_id)]))
}

export function toAuthor(user: User, avatarUrls: ReadonlyMap<string, string | null>): Author {
  return { ...toPerson(user), avatar_url: avatarUrls.get(user.id) ?? null }
}
