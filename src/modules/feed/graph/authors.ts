import type { Author } from '../../../contracts/feed/people.ts'
import type { Sql } from '../../../platform/db/database.ts'
import { prepared } from '../../../platform/db/prepared.ts'
import { toPerson, type User } from '../../accounts/index.ts'
import type { FeedTables } from '../schema.ts'

/** A new picture has a new address, so a page never shows the old one. */
export function avatarUrl(userId: string, avatarId: string | null): string | null {
  return avatarId && `/api/v1/users/${userId}/avatar?v=${avatarId}`
}

const avatarsOf = prepared((db: Sql<FeedTables>, $: { ids: string[] }) =>
  db
    .selectFrom('profiles')
    .select(['user_id', 'avatar_id'])
    .where('user_id', 'in', $.ids)
    .where('avatar_id', 'is not', null),
)

/** The avatar's address of each of these people who has one, in one query. */
export async function loadAvatarUrls(db: Sql<FeedTables>, userIds: string[]): Promise<Map<string, string | null>> {
  if (userIds.length === 0) return new Map()
  const rows = await avatarsOf(db, { ids: [...new Set(userIds)] })
  return new Map(rows.map((row) => [row.user_id, avatarUrl(row.user_id, row.avatar_id)]))
}

export function toAuthor(user: User, avatarUrls: ReadonlyMap<string, string | null>): Author {
  return { ...toPerson(user), avatar_url: avatarUrls.get(user.id) ?? null }
}
