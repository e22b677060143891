import { type CreateTableBuilder, SqliteAdapter, sql } from 'kysely'
import type { Sql } from './database.ts'

/** A table that PostgreSQL keeps in one partition for each month in UTC. On SQLite it is a plain table. */
export interface MonthlyTable {
  name: string
  /** A column of milliseconds, which never changes. */
  time: string
  /** PostgreSQL adds `time` to it. A key therefore stays unique only if it always comes with the same time. */
  primaryKey?: string
}

/** For a migration. Rows whose month has no partition go to `NAME_other`, so no write fails for want of one. */
export async function createMonthlyTable(
  db: Sql<unknown>,
  { name, time, primaryKey }: MonthlyTable,
  addColumns: (table: CreateTableBuilder<string, string>) => CreateTableBuilder<string, string>,
): Promise<void> {
  const isPlain = db.getExecutor().adapter instanceof SqliteAdapter
  let table = addColumns(db.schema.createTable(name))
  if (primaryKey) table = table.addPrimaryKeyConstraint(`${name}_pk`, isPlain ? [primaryKey] : [primaryKey, time])
  if (isPlain) return table.execute()
  await table.modifyEnd(sql`partition by range (${sql.ref(time)})`).execute()
  await sql`create table ${sql.table(`${name}_other`)} partition of ${sql.table(name)} default`.execute(db)
  if (!primaryKey) for (const each of [name, `${name}_other`]) await identifyByWholeRow(db, each)
}

/** Logical replication, by which Citus moves shards, refuses deletions from a table whose rows it cannot identify. */
export async function identifyByWholeRow(db: Sql<unknown>, table: string): Promise<void> {
  await sql`alter table ${sql.table(table)} replica identity full`.execute(db)
}
