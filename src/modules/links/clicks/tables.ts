import { MINUTE_MS } from '../../../platform/clock.ts'
import type { Migration } from '../../../platform/db/migrations.ts'
import { createMonthlyTable, type MonthlyTable } from '../../../platform/db/monthly-table.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export const CLICK_DATABASE = 'clicks'

/** Every time zone is a whole number of these from UTC, so they add up to anyone's hours and days. */
export const QUARTER_MS = 15 * MINUTE_MS

export function startOf(timeMs: number, spanMs: number): number {
  return Math.floor(timeMs / spanMs) * spanMs
}

/** About a second of one process's raw clicks. Its id begins with the time. */
export interface ClickBatchRow {
  id: string
  /** The quarter hour that all its clicks fall in. */
  quarter_at: number
  data: Uint8Array
}

export interface Counts {
  people: number
  bots: number
}

/** The link's id stands for its domain. */
export interface ClickTotalRow extends Counts {
  short_key: string
  link_id: string
  /** 0 until a person has clicked. */
  last_person_at: number
}

export interface Period {
  /** The id of a link, or of an account for all its links together. */
  subject_id: string
  /** A quarter of an hour, or a day in UTC. */
  span_ms: number
  start_at: number
}

export interface StoredSummary extends Counts {
  visitors: Uint8Array
  /** JSON: `[dimension, [value, clicks][]][]`. */
  breakdown: string
}

export interface ClickPeriodRow extends Period, StoredSummary {
  /** Null for an account. */
  short_key: string | null
}

/** A batch is added to the totals first. Then it is added to the periods, a part of its links at a time. */
export const STEPS = { totals: 0, firstPart: 1, done: 17 } as const

export interface ClickTables {
  click_batches: ClickBatchRow
  /** Whoever moves a batch past a step does that step, in the same transaction. */
  uncounted_click_batches: { id: string; step: number }
  click_totals: ClickTotalRow
  click_periods: ClickPeriodRow
}

export const clickPlacements: Placements<ClickTables> = {
  click_totals: { key: 'short_key', group: 'short key' },
  click_periods: { key: 'subject_id', group: 'click subject' },
  // A batch holds the clicks of many links, so it has no short key.
  click_batches: { key: 'id', group: 'click batch' },
  uncounted_click_batches: { key: 'id', group: 'click batch' },
}

/** A batch that is stored again has the same quarter, so its key still keeps it from counting twice. */
export const RAW_CLICKS: MonthlyTable = { name: 'click_batches', time: 'quarter_at', primaryKey: 'id' }

export const clickMigrations: Migration[] = [
  {
    name: 'clicks',
    oldestVersion: '0.1.0',
    async up(db, { key, bytes, clustered }) {
      const { schema } = db
      await createMonthlyTable(db, RAW_CLICKS, (table) =>
        table
          .addColumn('id', key, (c) => c.notNull())
          .addColumn('quarter_at', 'bigint', (c) => c.notNull())
          .addColumn('data', bytes, (c) => c.notNull()),
      )
      await schema.createIndex('click_batches_by_time').on('click_batches').columns(['quarter_at', 'id']).execute()
      await schema
        .createTable('uncounted_click_batches')
        .addColumn('id', key, (c) => c.primaryKey().notNull())
        .addColumn('step', 'smallint', (c) => c.notNull())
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
        .createTable('click_periods')
        .addColumn('subject_id', key, (c) => c.notNull())
        .addColumn('span_ms', 'integer', (c) => c.notNull())
        .addColumn('start_at', 'bigint', (c) => c.notNull())
        .addColumn('short_key', key)
        .addColumn('people', 'bigint', (c) => c.notNull())
        .addColumn('bots', 'bigint', (c) => c.notNull())
        .addColumn('visitors', bytes, (c) => c.notNull())
        .addColumn('breakdown', 'text', (c) => c.notNull())
        .addPrimaryKeyConstraint('click_periods_pk', ['subject_id', 'span_ms', 'start_at'])
        .execute()
      await schema
        .createIndex('click_periods_by_time')
        .on('click_periods')
        .columns(['start_at', 'span_ms', 'subject_id'])
        .execute()
    },
  },
]
