import type { Migration } from '../../platform/db/migrations.ts'
import type { Placements } from '../../platform/db/placement.ts'

/** What names a link to its visitors. */
export interface LinkAddress {
  short_key: string
  /** `DEFAULT_DOMAIN`, or a host name. */
  domain: string
}

/** A row outlives its link, so that the key is never issued again. */
export interface LinkRow extends LinkAddress {
  id: string
  owner_id: string
  /** A serialised URL, which is ASCII. Empty once the link is deleted. */
  target: string
  title: string
  is_alias: 0 | 1
  is_active: 0 | 1
  forward_query: 0 | 1
  created_at: number
  expires_at: number | null
  deleted_at: number | null
}

/** One for each link that is not deleted, written in the same transaction as the link. */
export interface ListingRow extends LinkAddress {
  owner_id: string
  link_id: string
  search_text: string
}

export interface LinkTables {
  links: LinkRow
  link_listings: ListingRow
}

export const placements: Placements<LinkTables> = {
  links: { key: 'short_key', group: 'short key' },
  link_listings: { key: 'owner_id', group: 'link owner' },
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
        .addColumn('created_at', 'bigint', (c) => c.notNull())
        .addColumn('expires_at', 'bigint')
        .addColumn('deleted_at', 'bigint')
        .addPrimaryKeyConstraint('links_pk', ['short_key', 'domain'])
        .execute()
      await schema
        .createTable('link_listings')
        .addColumn('owner_id', key, (c) => c.notNull())
        .addColumn('link_id', key, (c) => c.notNull())
        .addColumn('short_key', key, (c) => c.notNull())
        .addColumn('domain', key, (c) => c.notNull())
        .addColumn('search_text', 'text', (c) => c.notNull())
        .addPrimaryKeyConstraint('link_listings_pk', ['owner_id', 'link_id'])
        .modifyEnd(clustered)
        .execute()
    },
  },
]
