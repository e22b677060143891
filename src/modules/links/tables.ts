import { sql } from 'kysely'
import type { Migration } from '../../platform/db/migrations.ts'
import type { Placements } from '../../platform/db/placement.ts'

/** What names a link to its visitors. */
export interface LinkAddress {
  short_key: string
  /** `DEFAULT_DOMAIN`, or a `storedDomain`. People see it through `hostOf`. */
  domain: string
}

export const ANONYMOUS = ''

/** A row outlives its link, so that the key is never issued again. */
export interface LinkRow extends LinkAddress {
  id: string
  /** `ANONYMOUS` for a link that a guest made, and for a share. */
  owner_id: string
  /** A serialised URL, which is ASCII, or a share's path. Empty once the link is deleted. */
  target: string
  title: string
  is_alias: 0 | 1
  is_active: 0 | 1
  forward_query: 0 | 1
  counts_clicks: 0 | 1
  forces_preview: 0 | 1
  /** JSON: the tags' names. */
  tags: string
  /** JSON: `Variant[]`. Unless it is empty, visitors that no rule matches are split among these. */
  variants: string
  /** JSON: `Rule[]`. The first that matches a visitor gives the target. */
  rules: string
  password_hash: string | null
  max_clicks: number | null
  /** Counted only while there is a `max_clicks`. */
  used_clicks: number
  /** What it had been clicked before it was imported. */
  imported_clicks: number
  import_id: string | null
  /** Set by an admin or a safety check. Its owner cannot lift it. */
  taken_down_at: number | null
  created_at: number
  starts_at: number | null
  expires_at: number | null
  deleted_at: number | null
}

/**
 * Links are stored by key, and found through lists: one for each owner, and one for each custom domain. A listing is
 * written in the same transaction as its link, and repeats what a list is filtered by.
 */
export interface ListingRow
  extends LinkAddress,
    Pick<LinkRow, 'is_active' | 'taken_down_at' | 'max_clicks' | 'starts_at' | 'expires_at'> {
  list_id: string
  link_id: string
  target_hash: number
  search_text: string
}

export interface TaggingRow {
  list_id: string
  tag: string
  link_id: string
}

/** A tag exists while a link has it. */
export interface TagRow {
  list_id: string
  tag: string
  link_count: number
}

export interface LinkTables {
  links: LinkRow
  link_listings: ListingRow
  link_taggings: TaggingRow
  link_tags: TagRow
}

export const placements: Placements<LinkTables> = {
  links: { key: 'short_key', group: 'short key' },
  link_listings: { key: 'list_id', group: 'link list' },
  link_taggings: { key: 'list_id', group: 'link list' },
  link_tags: { key: 'list_id', group: 'link list' },
}

export const migrations: Migration[] = [
  {
    name: 'links',
    oldestVersion: '0.1.0',
    async up({ schema }, { key, clustered }) {
      await schema
        .createTable('links')
        .addColumn('short_key', key, (c) => c.notNull())
        .addColumn('domain', key, (c) => c.notNull())
        .addColumn('id', key, (c) => c.notNull())
        .addColumn('owner_id', key, (c) => c.notNull())
        .addColumn('target', 'text', (c) => c.notNull())
        .addColumn('title', 'text', (c) => c.notNull())
        .addColumn('is_alias', 'smallint', (c) => c.notNull())
        .addColumn('is_active', 'smallint', (c) => c.notNull())
        .addColumn('forward_query', 'smallint', (c) => c.notNull())
        .addColumn('counts_clicks', 'smallint', (c) => c.notNull())
        .addColumn('forces_preview', 'smallint', (c) => c.notNull())
        .addColumn('tags', 'text', (c) => c.notNull())
        .addColumn('variants', 'text', (c) => c.notNull())
        .addColumn('rules', 'text', (c) => c.notNull())
        .addColumn('password_hash', 'text')
        .addColumn('max_clicks', 'bigint')
        .addColumn('used_clicks', 'bigint', (c) => c.notNull())
        .addColumn('imported_clicks', 'bigint', (c) => c.notNull())
        .addColumn('import_id', key)
        .addColumn('taken_down_at', 'bigint')
        .addColumn('created_at', 'bigint', (c) => c.notNull())
        .addColumn('starts_at', 'bigint')
        .addColumn('expires_at', 'bigint')
        .addColumn('deleted_at', 'bigint')
        .addPrimaryKeyConstraint('links_pk', ['short_key', 'domain'])
        .execute()
      await schema
        .createIndex('links_by_expiry')
        .on('links')
        .column('expires_at')
        .where('expires_at', 'is not', null)
        .where(sql.ref('deleted_at'), 'is', null)
        .execute()
      await schema
        .createTable('link_listings')
        .addColumn('list_id', key, (c) => c.notNull())
        .addColumn('link_id', key, (c) => c.notNull())
        .addColumn('short_key', key, (c) => c.notNull())
        .addColumn('domain', key, (c) => c.notNull())
        .addColumn('is_active', 'smallint', (c) => c.notNull())
        .addColumn('taken_down_at', 'bigint')
        .addColumn('max_clicks', 'bigint')
        .addColumn('starts_at', 'bigint')
        .addColumn('expires_at', 'bigint')
        .addColumn('target_hash', 'bigint', (c) => c.notNull())
        .addColumn('search_text', 'text', (c) => c.notNull())
        .addPrimaryKeyConstraint('link_listings_pk', ['list_id', 'link_id'])
        .modifyEnd(clustered)
        .execute()
      await schema
        .createIndex('link_listings_by_target')
        .on('link_listings')
        .columns(['list_id', 'target_hash', 'link_id'])
        .execute()
      await schema
        .createTable('link_taggings')
        .addColumn('list_id', key, (c) => c.notNull())
        .addColumn('tag', key, (c) => c.notNull())
        .addColumn('link_id', key, (c) => c.notNull())
        .addPrimaryKeyConstraint('link_taggings_pk', ['list_id', 'tag', 'link_id'])
        .modifyEnd(clustered)
        .execute()
      await schema
        .createTable('link_tags')
        .addColumn('list_id', key, (c) => c.notNull())
        .addColumn('tag', key, (c) => c.notNull())
        .addColumn('link_count', 'bigint', (c) => c.notNull())
        .addPrimaryKeyConstraint('link_tags_pk', ['list_id', 'tag'])
        .modifyEnd(clustered)
        .execute()
    },
  },
]
