import type { Database, DatabaseLocation } from './database.ts'
import { openSqlite } from './sqlite-database.ts'

/**
 * Opens a database without migrating it. `onError` hears of what fails outside any query: an `afterCommit` callback, or
 * an idle connection.
 */
export async function openDatabase<Tables = unknown>(
  location: DatabaseLocation,
  onError: (error: unknown) => void,
): Promise<Database<Tables>> {
  if (location.engine === 'sqlite') return openSqlite(location, onError)
  return (await import('./postgres-database.ts')).openPostgres(location, onError)
}
