import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

/** One account's claim to a host. */
export interface DomainRow {
  id: string
  /** What its links are stored under. */
  domain: string
  host: string
  /** The host once it is verified. It is unique, so only one claim can be. */
  verified_host: string | null
  owner_id: string
  root_url: string | null
  not_found_url: string | null
  created_at: number
}

export interface ColleagueRow {
  domain_id: string
  user_id: string
}

/** The only row of its table. Every change of a domain holds it, so such changes happen one after another. */
export interface RoutingRow {
  id: 1
  revision: number
  /** Of the default domain. */
  not_found_url: string | null
}

export interface DomainTables {
  link_domains: DomainRow
  link_domain_colleagues: ColleagueRow
  /** Hosts that lost their verification while they had links. */
  link_former_hosts: { host: string }
  link_routing: RoutingRow
}

export const placements: Placements<DomainTables> = {
  link_domains: 'unsharded',
  link_domain_colleagues: 'unsharded',
  link_former_hosts: 'unsharded',
  link_routing: 'unsharded',
}

export const migrations: Migration[] = [
  {
    name: 'link-domains',
    oldestVersion: '0.1.0',
    async up({ schema }, { key }) {
      await schema
        .createTable('link_domains')
        .addColumn('id', key, (c) => c.primaryKey().notNull())
        .addColumn('domain', key, (c) => c.notNull().unique())
        .addColumn('host', key, (c) => c.notNull())
        .addColumn('verified_host', key, (c) => c.unique())
        .addColumn('owner_id', key, (c) => c.notNull())
        .addColumn('root_url', 'text')
        .addColumn('not_found_url', 'text')
        .addColumn('created_at', 'bigint', (c) => c.notNull())
        .execute()
      await schema.createIndex('link_domains_by_owner').on('link_domains').column('owner_id').execute()
      await schema
        .createTable('link_domain_colleagues')
        .addColumn('domain_id', key, (c) => c.notNull().references('link_domains.id').onDelete('cascade'))
        .addColumn('user_id', key, (c) => c.notNull())
        .addPrimaryKeyConstraint('link_domain_colleagues_pk', ['domain_id', 'user_id'])
        .execute()
      await schema
        .createIndex('link_domain_colleagues_by_user')
        .on('link_domain_colleagues')
        .column('user_id')
        .execute()
      await schema
        .createTable('link_former_hosts')
        .addColumn('host', key, (c) => c.primaryKey().notNull())
        .execute()
      await schema
        .createTable('link_routing')
        .addColumn('id', 'smallint', (c) => c.primaryKey().notNull())
        .addColumn('revision', 'bigint', (c) => c.notNull())
        .addColumn('not_found_url', 'text')
        .execute()
    },
  },
]
