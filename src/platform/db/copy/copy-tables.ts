import { sql } from 'kysely'
import { VERSION } from '../../package.ts'
import { StartupError } from '../../startup-error.ts'
import type { AnyTx, Database } from '../database.ts'
import { applyMissing, type Migration } from '../migrations.ts'
import { type CopiedTable, copyRows, refuseUnfitRows, type TablePair } from './rows.ts'
import type { Snapshot } from './snapshot.ts'
import {
  claimEmptyTarget,
  markCopied,
  readTargetTables,
  type TargetColumn,
  withoutForeignKeys,
} from './target-schema.ts'

/** They describe a database and who runs on it, so the new one has its own. */
const NOT_COPIED = ['schema_migrations', 'processes']

export interface Source {
  snapshot: Snapshot
  /** Every migration that this version has for it. */
  byOwner: Record<string, Migration[]>
}

export interface RowProgress {
  step: 'copy' | 'check'
  table: string
  /** Of the whole work, from 0 to 1. */
  share: number
}

export interface CopyOptions {
  nowMs: number
  signal: AbortSignal
  onProgress(progress: RowProgress): void
  /** Runs once the copy is checked and migrated. What it writes commits with the copy. */
  beforeCommit?(tx: AnyTx): Promise<void>
}

export interface CopiedTables {
  tables: CopiedTable[]
  /** Those of the source that no migration made. They stay behind. */
  foreignTables: string[]
}

/**
 * Makes the tables, fills them and checks them in one transaction, so PostgreSQL holds a whole, checked copy or nothing.
 * An older source is copied as it is and migrated on the new side, which leaves the original to the older version.
 */
export function copyTables(sources: Source[], target: Database, options: CopyOptions): Promise<CopiedTables> {
  const { nowMs, signal, onProgress } = options
  return target.changeSchema(async (tx) => {
    // A killed run gives up its locks at once, and a long scan of the source does not end the transaction.
    await sql`set local client_connection_check_interval = '1s'`.execute(tx)
    await sql`set local idle_in_transaction_session_timeout = 0`.execute(tx)
    // Whatever the server's settings, numbers must come back with all their digits.
    await sql`set local extra_float_digits = 3`.execute(tx)
    await claimEmptyTarget(tx)
    const strangers = await readTargetTables(tx)
    for (const source of sources) await applyMissing(tx, target.columnTypes, appliedIn(source), nowMs)
    const made = [...(await readTargetTables(tx))].filter(
      ([name]) => !strangers.has(name) && !NOT_COPIED.includes(name),
    )
    const pairs = made.map(([name, columns]) => pairUp(sources, name, columns))
    const names = made.map(([name]) => name)
    for (const pair of pairs) refuseUnfitRows(pair)

    const total = 2 * pairs.reduce((sum, { table }) => sum + table.rowCount, 0)
    let done = 0
    const tables: CopiedTable[] = []
    await withoutForeignKeys(tx, names, async () => {
      for (const pair of pairs) {
        const copied = await copyRows(tx, pair, (step, rows) => {
          signal.throwIfAborted()
          done += rows
          if (rows > 0) onProgress({ step, table: pair.table.name, share: done / total })
        })
        tables.push(copied)
      }
    })
    for (const { byOwner } of sources) await applyMissing(tx, target.columnTypes, byOwner, nowMs)
    await markCopied(tx, nowMs)
    await options.beforeCommit?.(tx)
    signal.throwIfAborted()
    const inSources = sources.flatMap(({ snapshot }) => snapshot.tables.map(({ name }) => name))
    return { tables, foreignTables: inSources.filter((name) => !names.includes(name) && !NOT_COPIED.includes(name)) }
  })
}

function appliedIn({ snapshot, byOwner }: Source): Record<string, Migration[]> {
  const unknown = snapshot.migrations.find(({ owner, name }) => !byOwner[owner]?.some((each) => each.name === name))
  if (unknown) {
    throw new StartupError(
      `${snapshot.path} has the migration ${unknown.owner}/${unknown.name}, which Tokiba ${VERSION} does not know. Copy it with the newest version that ran on it`,
    )
  }
  return Object.fromEntries(
    Object.entries(byOwner).map(([owner, migrations]) => [
      owner,
      migrations.filter(({ name }) => snapshot.migrations.some((row) => row.owner === owner && row.name === name)),
    ]),
  )
}

function pairUp(sources: Source[], name: string, columns: TargetColumn[]): TablePair {
  for (const { snapshot } of sources) {
    const table = snapshot.tables.find((each) => each.name === name)
    if (!table) continue
    const names = columns.map((column) => column.name)
    const odd =
      names.find((each) => !table.columns.includes(each)) ?? table.columns.find((each) => !names.includes(each))
    if (odd === undefined) return { snapshot, table, columns }
    throw new StartupError(`In ${snapshot.path}, the table ${name} differs from Tokiba's in the column ${odd}`)
  }
  throw new StartupError(`The source lacks the table ${name}. Restore a backup`)
}
