import type { Sweep, TakeDownCause } from '../../../contracts/links/safety.ts'
import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'
import type { LinkAddress } from '../tables.ts'

export interface BlockedHostRow {
  host: string
  reason: string
  created_at: number
}

/** Why a link has its `taken_down_at`. The two are written together. */
export interface TakeDownRow extends LinkAddress {
  id: string
  link_id: string
  cause: TakeDownCause
  reason: string
  /** The subject of the sweep that may undo it, or empty. */
  swept_for: string
  /** When a check last found the cause. */
  confirmed_at: number
}

/** An admin restored this link. The checks leave it alone while its targets stay the same. */
export interface ClearanceRow {
  link_id: string
  targets_hash: string
}

/** A walk over many links, a slice at a time. A new one replaces the last of its subject, which then stops. */
export interface SweepRow extends Pick<Sweep, 'id' | 'scope' | 'subject' | 'label' | 'action' | 'checked' | 'changed'> {
  reason: string
  /** Where the next slice begins, in its own terms. */
  position: string
  started_at: number
  finished_at: number | null
}

export interface SpikeRow {
  link_id: string
  /** When the rule last held. */
  seen_at: number
}

export interface SafetyTables {
  link_blocked_hosts: BlockedHostRow
  link_take_downs: TakeDownRow
  link_clearances: ClearanceRow
  link_sweeps: SweepRow
  link_spikes: SpikeRow
}

export const placements: Placements<SafetyTables> = {
  link_blocked_hosts: 'unsharded',
  link_take_downs: 'unsharded',
  link_clearances: 'unsharded',
  link_sweeps: 'unsharded',
  link_spikes: 'unsharded',
}

export const migrations: Migration[] = [
  {
    name: 'safety',
    oldestVersion: '0.1.0',
    async up({ schema }, { key }) {
      const table = (name: string, primaryKey: string) =>
        schema.createTable(name).addColumn(primaryKey, key, (c) => c.primaryKey().notNull())
      await table('link_blocked_hosts', 'host')
        .addColumn('reason', 'text', (c) => c.notNull())
        .addColumn('created_at', 'bigint', (c) => c.notNull())
        .execute()
      await table('link_take_downs', 'id')
        .addColumn('link_id', key, (c) => c.unique().notNull())
        .addColumn('short_key', key, (c) => c.notNull())
        .addColumn('domain', key, (c) => c.notNull())
        .addColumn('cause', key, (c) => c.notNull())
        .addColumn('reason', 'text', (c) => c.notNull())
        .addColumn('swept_for', key, (c) => c.notNull())
        .addColumn('confirmed_at', 'bigint', (c) => c.notNull())
        .execute()
      for (const column of ['cause', 'swept_for']) {
        await schema.createIndex(`link_take_downs_by_${column}`).on('link_take_downs').columns([column, 'id']).execute()
      }
      await table('link_clearances', 'link_id')
        .addColumn('targets_hash', 'text', (c) => c.notNull())
        .execute()
      await table('link_sweeps', 'subject')
        .addColumn('id', key, (c) => c.unique().notNull())
        .addColumn('scope', 'text', (c) => c.notNull())
        .addColumn('label', 'text', (c) => c.notNull())
        .addColumn('action', 'text', (c) => c.notNull())
        .addColumn('reason', 'text', (c) => c.notNull())
        .addColumn('position', 'text', (c) => c.notNull())
        .addColumn('checked', 'bigint', (c) => c.notNull())
        .addColumn('changed', 'bigint', (c) => c.notNull())
        .addColumn('started_at', 'bigint', (c) => c.notNull())
        .addColumn('finished_at', 'bigint')
        .execute()
      await table('link_spikes', 'link_id')
        .addColumn('seen_at', 'bigint', (c) => c.notNull())
        .execute()
    },
  },
]
