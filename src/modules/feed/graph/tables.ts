import type { Visibility } from '../../../contracts/feed/posts.ts'
import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export interface FollowRow {
  follower_id: string
  author_id: string
  /** New for each follow, so that work for an earlier one cannot pass for this one. Sorts by time. */
  id: string
}

export type Counts = Record<'follower_count' | 'following_count' | `${Visibility}_post_count`, number>

/** Made when it is first needed. */
export interface ProfileRow extends Counts {
  user_id: string
  bio: string
  avatar_id: string | null
  approves_followers: 0 | 1
}

/** A block or a request is stored twice, so that each of the two people finds it on their own shard. */
export type RelationKind = 'blocking' | 'blocked_by' | 'requesting' | 'requested_by' | 'muting' | 'unfollowed'

/** Whatever stands between two people, other than a follow. */
export interface RelationRow {
  user_id: string
  other_id: string
  kind: RelationKind
  /** Sorts by time. */
  id: string
  /** Only `unfollowed` ends by itself. */
  expires_at: number | null
}

export interface GraphTables {
  following: FollowRow
  followers: FollowRow
  profiles: ProfileRow
  relations: RelationRow
}

export const placements: Placements<GraphTables> = {
  followers: { key: 'author_id', group: 'author' },
  profiles: { key: 'user_id', group: 'author' },
  following: { key: 'follower_id', group: 'viewer' },
  relations: { key: 'user_id', group: 'viewer' },
}

export const migrations: Migration[] = [
  {
    name: 'graph',
    oldestVersion: '0.1.0',
    async up({ schema }, { key, clustered }) {
      await schema
        .createTable('following')
        .addColumn('follower_id', key, (c) => c.notNull())
        .addColumn('author_id', key, (c) => c.notNull())
        .addColumn('id', key, (c) => c.notNull())
        .addPrimaryKeyConstraint('following_pk', ['follower_id', 'author_id'])
        .modifyEnd(clustered)
        .execute()
      await schema.createIndex('following_by_age').on('following').columns(['follower_id', 'id']).execute()

      await schema
        .createTable('followers')
        .addColumn('author_id', key, (c) => c.notNull())
        .addColumn('follower_id', key, (c) => c.notNull())
        .addColumn('id', key, (c) => c.notNull())
        .addPrimaryKeyConstraint('followers_pk', ['author_id', 'follower_id'])
        .modifyEnd(clustered)
        .execute()
      await schema.createIndex('followers_by_age').on('followers').columns(['author_id', 'id']).execute()

      await schema
        .createTable('profiles')
        .addColumn('user_id', key, (c) => c.primaryKey().notNull())
        .addColumn('follower_count', 'integer', (c) => c.notNull())
        .addColumn('following_count', 'integer', (c) => c.notNull())
        .addColumn('public_post_count', 'integer', (c) => c.notNull())
        .addColumn('followers_post_count', 'integer', (c) => c.notNull())
        .addColumn('private_post_count', 'integer', (c) => c.notNull())
        .addColumn('bio', 'text', (c) => c.notNull().defaultTo(''))
        .addColumn('avatar_id', key)
        .addColumn('approves_followers', 'integer', (c) => c.notNull().defaultTo(0))
        .modifyEnd(clustered)
        .execute()
      await schema.createIndex('profiles_by_followers').on('profiles').column('follower_count').execute()

      await schema
        .createTable('relations')
        .addColumn('user_id', key, (c) => c.notNull())
        .addColumn('other_id', key, (c) => c.notNull())
        .addColumn('kind', key, (c) => c.notNull())
        .addColumn('id', key, (c) => c.notNull())
        .addColumn('expires_at', 'bigint')
        .addPrimaryKeyConstraint('relations_pk', ['user_id', 'other_id', 'kind'])
        .modifyEnd(clustered)
        .execute()
      await schema.createIndex('relations_by_age').on('relations').columns(['user_id', 'kind', 'id']).execute()
      await schema
        .createIndex('relations_by_expiry')
        .on('relations')
        .column('expires_at')
        .where('expires_at', 'is not', null)
        .execute()
    },
  },
]
