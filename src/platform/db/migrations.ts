import { type AppliedMigration, readApplied, refuseNewerData } from './data-format.ts'
import type { AnyTx, ColumnTypes, Database, Engine, Sql } from './database.ts'

export interface Migration {
  /** Never changes once released. Migrations run in the order of their list. */
  name: string
  /** The oldest Tokiba that still works with the data afterwards. Older ones refuse to open it. */
  oldestVersion: string
  up(db: Sql<unknown>, types: ColumnTypes): Promise<void>
}

interface Tables {
  schema_migrations: AppliedMigration
}

/** Applies what is missing, all or nothing. Safe beside another process that does the same. */
export async function migrate(db: Database, byOwner: Record<string, Migration[]>, nowMs: number): Promise<void> {
  const { engine } = db.location
  if ((await countMissing(db.primary, engine, byOwner)) === 0) return
  await db.changeSchema(async (tx) => {
    // A newer version may have migrated while this one waited.
    await refuseNewerData(tx, engine)
    await applyMissing(tx, db.columnTypes, byOwner, nowMs)
  })
}

/** Within `changeSchema`. */
export async function applyMissing(
  change: AnyTx,
  types: ColumnTypes,
  byOwner: Record<string, Migration[]>,
  nowMs: number,
): Promise<void> {
  const tx = change.tables<Tables>()
  await tx.schema
    .createTable('schema_migrations')
    .ifNotExists()
    .addColumn('owner', types.key, (c) => c.notNull())
    .addColumn('name', types.key, (c) => c.notNull())
    .addColumn('oldest_version', 'text', (c) => c.notNull())
    .addColumn('applied_at', 'bigint', (c) => c.notNull())
    .addPrimaryKeyConstraint('schema_migrations_pk', ['owner', 'name'])
    .execute()
  for (const [owner, migrations] of Object.entries(byOwner)) {
    for (const { name, oldestVersion, up } of migrations) {
      const isNew = await tx
        .insertInto('schema_migrations')
        .values({ owner, name, oldest_version: oldestVersion, applied_at: nowMs })
        .onConflict((c) => c.doNothing())
        .returning('name')
        .executeTakeFirst()
      if (isNew) await up(tx.tables(), types)
    }
  }
}

export async function countMissing(
  db: Sql<unknown>,
  engine: Engine,
  byOwner: Record<string, Migration[]>,
): Promise<number> {
  const applied = await readApplied(db, engine)
  return Object.entries(byOwner).flatMap(([owner, migrations]) =>
    migrations.filter(({ name }) => !applied.some((row) => row.owner === owner && row.name === name)),
  ).length
}
