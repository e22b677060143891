import { LRUCache } from 'lru-cache'
import { connectPostgres } from '../../dist/platform/db/postgres-connection.js'
import { connectSqlite } from '../../dist/platform/db/sqlite-connection.js'
import { onStop } from './processes.js'

const ROWS_PER_QUERY = 5000

function* batchesOf(rows) {
  let batch = []
  for (const row of rows) {
    if (batch.push(row) < ROWS_PER_QUERY) continue
    yield batch
    batch = []
  }
  if (batch.length > 0) yield batch
}

function onSqlite({ path }) {
  const db = connectSqlite(path)
  db.exec('pragma busy_timeout = 30000; pragma synchronous = off; pragma cache_size = -500000')
  const statements = new LRUCache({ max: 100, memoMethod: (text) => db.prepare(text.replace(/\$(\d+)/g, '?$1')) })
  return {
    query: async (text, values = []) => statements.memo(text).all(...values),
    async insertBatch(table, columns, rows) {
      const statement = db.prepare(
        `insert into ${table} ("${columns.join('", "')}") values (${columns.map(() => '?')})`,
      )
      db.exec('savepoint batch')
      for (const row of rows) statement.run(...columns.map((column) => row[column] ?? null))
      db.exec('release batch')
    },
    close: async () => db.close(),
  }
}

/** Bytes, as PostgreSQL reads them from text. */
const toText = (value) => (value instanceof Uint8Array ? `\\x${Buffer.from(value).toString('hex')}` : value)

async function onPostgres({ url }) {
  const client = await connectPostgres(url)
  await client.query(`
    set statement_timeout = 0; set idle_in_transaction_session_timeout = 0;
    set synchronous_commit = off; set work_mem = '256MB'`)
  const query = async (text, values) => (await client.query(text, values)).rows
  return {
    query,
    async insertBatch(table, columns, rows) {
      const names = `"${columns.join('", "')}"`
      const plain = rows.map((row) => Object.fromEntries(columns.map((column) => [column, toText(row[column])])))
      const source = `json_populate_recordset(null::${table}, $1)`
      await query(`insert into ${table} (${names}) select ${names} from ${source}`, [JSON.stringify(plain)])
    },
    close: () => client.end(),
  }
}

/**
 * A connection of the benchmark's own, for seeding and checking. Its commits are not synced, so it is no baseline.
 * `query(text, values)` takes `$1` on both engines, and gives the rows. `insert(table, rows)` takes any iterable of
 * objects that have the same keys. `stopAll` closes it, if nothing has before.
 */
export async function connect(location) {
  const { query, insertBatch, close } = await (location.engine === 'sqlite' ? onSqlite : onPostgres)(location)
  let closing
  const closeOnce = () => (closing ??= close())
  onStop(closeOnce)
  async function insert(table, rows) {
    for (const batch of batchesOf(rows)) await insertBatch(table, Object.keys(batch[0]), batch)
  }
  return { engine: location.engine, query, insert, close: closeOnce }
}
