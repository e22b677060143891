import { sql } from 'kysely'
import type { Migration } from '../db/migrations.ts'

/** A row means "not done yet". It is deleted when its job succeeds. */
export interface OutboxRow {
  id: string
  name: string
  queue: string
  payload: string
  priority: number
  /** When it may next be claimed: after a delay or a back-off, or when the lease of a running job ends. */
  run_at: number
  /** Names the claim that is running it. */
  lease: string | null
  /** Whether a relay has handed it to BullMQ, which may have lost it since. */
  is_offered: 0 | 1
  attempts: number
  last_error: string | null
  dead_at: number | null
  created_at: number
}

export interface JobTables {
  outbox: OutboxRow
  schedules: { name: string; last_run_at: number }
}

export const jobMigrations: Migration[] = [
  {
    name: 'outbox',
    oldestVersion: '0.1.0',
    async up({ schema }, { key }) {
      await schema
        .createTable('outbox')
        .addColumn('id', key, (c) => c.primaryKey().notNull())
        .addColumn('name', key, (c) => c.notNull())
        .addColumn('queue', key, (c) => c.notNull())
        .addColumn('payload', 'text', (c) => c.notNull())
        .addColumn('priority', 'integer', (c) => c.notNull())
        .addColumn('run_at', 'bigint', (c) => c.notNull())
        .addColumn('lease', key)
        .addColumn('is_offered', 'smallint', (c) => c.notNull())
        .addColumn('attempts', 'integer', (c) => c.notNull())
        .addColumn('last_error', 'text')
        .addColumn('dead_at', 'bigint')
        .addColumn('created_at', 'bigint', (c) => c.notNull())
        .execute()
      await schema
        .createIndex('outbox_due')
        .on('outbox')
        .columns(['queue', 'dead_at', 'priority', 'run_at', 'id'])
        .execute()
      await schema
        .createIndex('outbox_unoffered')
        .on('outbox')
        .column('run_at')
        .where(sql.ref('is_offered'), '=', 0)
        .execute()
      await schema
        .createTable('schedules')
        .addColumn('name', key, (c) => c.primaryKey().notNull())
        .addColumn('last_run_at', 'bigint', (c) => c.notNull())
        .execute()
    },
  },
]
