import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export const CLICK_DATABASE = 'clicks'

/** About a second of one process's raw clicks. Its id begins with the time. */
export interface ClickBatchRow {
  id: string
  data: Uint8Array
}

/** The link's id stands for its domain. */
interface Counts {
  short_key: string
  link_id: string
  people: number
  bots: number
}

export interface ClickTotalRow extends Counts {
  /** 0 until a person has clicked. */
  last_person_at: number
}

export interface ClickHourRow extends Counts {
  /** When the hour began, in UTC. */
  hour_at: number
}

export interface ClickTables {
  click_batches: ClickBatchRow
  /** Whoever deletes a row here adds that batch to the totals, in the same transaction. */
  uncounted_click_batches: { id: string }
  click_totals: ClickTotalRow
  click_hours: ClickHourRow
}

export const clickPlacements: Placements<ClickTables> = {
  click_totals: { key: 'short_key', group: 'short key' },
  click_hours: { key: 'short_key', group: 'short key' },
  // A batch holds the clicks of many links, so it has no short key.
  click_batches: { key: 'id', group: 'click batch' },
  uncounted_click_batches: { key: 'id', group: 'click batch' },
}

export const clickMigrations: Migration[] = [
  {
    name: 'clicks',
    oldestVersion: '0.1.0',
    async up({ schema }, { key, bytes, clustered }) {
      await schema
        .createTable('click_batches')
        .addColumn('id', key, (c) => c.primaryKey().notNull())
        .addColumn('data', bytes, (c) => c.notNull())
        .execute()
      await schema
        .createTable('uncounted_click_batches')
        .addColumn('id', key, (c) => c.primaryKey().notNull())
        .modifyEnd(clustered)
        .execute()
      await schema
        .createTable('click_totals')
        .addColumn('short_key', key, (c) => c.notNull())
        .addColumn('link_id', key, (c) => c.notNull())
        .addColumn('people', 'bigint', (c) => c.notNull())
        .addColumn('bots', 'bigint', (c) => c.notNull())
        .addColumn('last_person_at', 'bigint', (c) => c.notNull())
        .addPrimaryKeyConstraint('click_totals_pk', ['short_key', 'link_id'])
        .modifyEnd(clustered)
        .execute()
      await schema
        .createTable('click_hours')
        .addColumn('short_key', key, (c) => c.notNull())
        .addColumn('link_id', key, (c) => c.notNull())
        .addColumn('hour_at', 'bigint', (c) => c.notNull())
        .addColumn('people', 'bigint', (c) => c.notNull())
        .addColumn('bots', 'bigint', (c) => c.notNull())
        .addPrimaryKeyConstraint('click_hours_pk', ['short_key', 'link_id', 'hour_at'])
        .modifyEnd(clustered)
        .execute()
    },
  },
]
