import type { Migration } from '../../../platform/db/migrations.ts'

export interface ThreadRow {
  id: string
  user_id: string
  subject: string
  /** Whether the staff had the last word. */
  is_answered: 0 | 1
  is_closed: 0 | 1
  message_count: number
  /** Lists are in its order. */
  last_message_id: string
  last_message_at: number
}

export interface MessageRow {
  id: string
  thread_id: string
  /** From 1, in the order of their commits. */
  position: number
  author_id: string
  text: string
  created_at: number
}

export const messagesMigration: Migration = {
  name: 'messages to the staff',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('staff_threads')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('user_id', key, (c) => c.notNull())
      .addColumn('subject', 'text', (c) => c.notNull())
      .addColumn('is_answered', 'smallint', (c) => c.notNull())
      .addColumn('is_closed', 'smallint', (c) => c.notNull())
      .addColumn('message_count', 'integer', (c) => c.notNull())
      .addColumn('last_message_id', key, (c) => c.notNull().unique())
      .addColumn('last_message_at', 'bigint', (c) => c.notNull())
      .execute()
    await schema
      .createIndex('staff_threads_by_user')
      .on('staff_threads')
      .columns(['user_id', 'last_message_id'])
      .execute()
    await schema
      .createTable('staff_messages')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('thread_id', key, (c) => c.notNull().references('staff_threads.id').onDelete('cascade'))
      .addColumn('position', 'integer', (c) => c.notNull())
      .addColumn('author_id', key, (c) => c.notNull())
      .addColumn('text', 'text', (c) => c.notNull())
      .addColumn('created_at', 'bigint', (c) => c.notNull())
      .addUniqueConstraint('staff_messages_order', ['thread_id', 'position'])
      .execute()
  },
}
