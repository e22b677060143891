import { sql } from 'kysely'
import { isDiskFull } from '../disk-full.ts'
import { StartupError } from '../startup-error.ts'
import { createCheckpoints } from './checkpoints.ts'
import { refuseNewerData } from './data-format.ts'
import type { Database, SqliteLocation } from './database.ts'
import { connectSqlite, kyselyOn, type SqliteConnection, whenFree } from './sqlite-connection.ts'
import { createWriteQueue } from './write-queue.ts'

export const SQLITE_NOW_MS = sql<number>`cast(unixepoch('subsec') * 1000 as integer)`

/** SQLite maps no more than this. It takes address space, and no memory but the system's file cache. */
const MAPPED_BYTES = 0x7fff_0000

export async function openSqlite<Tables>(
  location: SqliteLocation,
  onError: (error: unknown) => void,
): Promise<Database<Tables>> {
  const writer = await openChecked(location.path)
  await whenFree(() => writer.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON'))
  const reader = connectSqlite(location.path)
  // Every commit empties a reader's page cache. Mapped pages need no system call to come back.
  reader.exec(`PRAGMA query_only = ON; PRAGMA mmap_size = ${MAPPED_BYTES}`)

  const queue = createWriteQueue<Tables>(writer, createCheckpoints(writer, location.path, onError), onError)
  const reads = kyselyOn<Tables>(reader)
  const db: Database<Tables> = {
    primary: reads,
    fresh: reads,
    within: () => reads,
    stale: reads,
    hasReplica: () => false,
    transaction: queue.submit,
    changeSchema: queue.submit,
    tables: <Other>() => db as unknown as Database<Other>,
    location,
    columnTypes: { key: 'text', bytes: 'blob', clustered: sql`without rowid` },
    nowMs: SQLITE_NOW_MS,
    async close() {
      await queue.close()
      reader.close()
      try {
        // So that the main file alone holds everything. Node 20's driver would leave that to garbage collection.
        writer.exec('PRAGMA wal_checkpoint(TRUNCATE)')
      } catch (error) {
        // The log stays beside it, and the next start reads it.
        if (!isDiskFull(error)) throw error
      } finally {
        writer.close()
      }
    },
  }
  return db
}

/** Writes nothing until it is known that this version may. */
export async function openChecked(path: string): Promise<SqliteConnection> {
  let connection: SqliteConnection | undefined
  try {
    connection = connectSqlite(path)
    await refuseNewerData(kyselyOn(connection), 'sqlite')
    return connection
  } catch (error) {
    connection?.close()
    if (error instanceof StartupError) throw error
    throw new StartupError(`Cannot open the database ${path}: ${(error as Error).message}`)
  }
}
