import { join } from 'node:path'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { randomKey } from '../../dist/modules/links/keys/keys.js'
import { connectSqlite } from '../../dist/platform/db/sqlite-connection.js'
import { createTally } from '../harness/client.js'

/** The baseline: a bare table with the server's driver and durability, and a commit for each prepared insert. */
export async function insertSingly(folder, { seconds, nextTarget }) {
  const db = connectSqlite(join(folder, 'single.db'))
  try {
    db.exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
      create table if not exists links (short_key text primary key, target text not null, created_at bigint not null)`)
    const insert = db.prepare('insert into links values (?, ?, ?) on conflict do nothing')
    const tally = createTally()
    const startedAt = performance.now()
    do {
      const sentAt = performance.now()
      insert.run(randomKey(7), nextTarget(), Date.now())
      tally.note(sentAt)
    } while (performance.now() < startedAt + seconds * 1000)
    const { count, p99Ms } = tally.sum()
    return { count, perSecond: (count * 1000) / (performance.now() - startedAt), p99Ms }
  } finally {
    db.close()
    // Lets this process notice the connections that were closed while it was held.
    await nextTurn()
  }
}
