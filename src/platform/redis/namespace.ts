import { createHash, randomUUID } from 'node:crypto'
import { sql } from 'kysely'
import { placeOf } from '../config/addresses.ts'
import type { Database } from '../db/database.ts'
import type { Migration } from '../db/migrations.ts'

interface Tables {
  installation: { name: string; value: string }
}

const NAME = 'redis_namespace'

export const installationMigration: Migration = {
  name: 'installation',
  oldestVersion: '0.1.0',
  up: ({ schema }, { key }) =>
    schema
      .createTable('installation')
      .addColumn('name', key, (c) => c.primaryKey().notNull())
      .addColumn('value', 'text', (c) => c.notNull())
      .execute(),
}

/**
 * What every Redis key and channel of this installation begins with. It follows from the database, so installations can
 * share a Redis, and a database that was made anew or copied under another name never meets the old one's cache.
 */
export async function readNamespace(db: Database): Promise<string> {
  const { value, place } = await db.tables<Tables>().transaction((tx) =>
    tx
      .insertInto('installation')
      .values({ name: NAME, value: randomUUID() })
      .onConflict((c) => c.column('name').doUpdateSet({ name: NAME }))
      .returning(['value', sql<string>`current_database() || '.' || current_schema()`.as('place')])
      .executeTakeFirstOrThrow(),
  )
  return `tokiba:${createHash('sha256').update(`${value} ${place}`).digest('hex').slice(0, 12)}:`
}

/** A server without Redis changes data that Redis never hears of, so what Redis holds must not be used again. */
export async function abandonNamespace(db: Database): Promise<void> {
  await db.tables<Tables>().transaction((tx) => tx.deleteFrom('installation').where('name', '=', NAME).execute())
}

const reachedName = (url: string): string => `redis_reached ${url.slice(0, url.indexOf(':'))}://${placeOf(url)}`

/** Whether any process of this installation has ever used Redis at this address. */
export async function wasReached(db: Database, url: string): Promise<boolean> {
  const rows = db.tables<Tables>().primary.selectFrom('installation').select('name')
  return (await rows.where('name', '=', reachedName(url)).executeTakeFirst()) !== undefined
}

export async function noteReached(db: Database, url: string): Promise<void> {
  await db.tables<Tables>().transaction((tx) =>
    tx
      .insertInto('installation')
      .values({ name: reachedName(url), value: '' })
      .onConflict((c) => c.doNothing())
      .execute(),
  )
}
