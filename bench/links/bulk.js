import { setImmediate as nextTurn } from 'node:timers/promises'
import { connectSqlite } from '../../dist/platform/db/sqlite-connection.js'
import { connect } from '../harness/database.js'

const ROWS_PER_STATEMENT = 100
/** Holds the index of ten million keys. */
const CACHE_KIB = 500_000

const literal = (value) => (typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : String(value))

function onSqlite({ path }) {
  const db = connectSqlite(path)
  // One commit and no log, or each batch would write most pages of the index of keys again.
  db.exec(`pragma journal_mode = memory; pragma synchronous = off; pragma cache_size = -${CACHE_KIB}; begin`)
  return {
    query: async (text, values = []) => db.prepare(text).all(...values),
    indexSql: 'select sql from sqlite_schema where name = ?',
    async insert(into, own, constants, rows) {
      const tuple = `(${[...own.map(() => '?'), ...constants]})`
      const bySize = []
      for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
        const slice = rows.slice(start, start + ROWS_PER_STATEMENT)
        const values = []
        for (const row of slice) for (const name of own) values.push(row[name])
        bySize[slice.length] ??= db.prepare(`${into} values ${slice.map(() => tuple)}`)
        bySize[slice.length].run(...values)
      }
      // So that an interrupt is heard.
      await nextTurn()
    },
    async close() {
      db.exec('commit; pragma shrink_memory; pragma journal_mode = wal')
      db.close()
    },
  }
}

async function onPostgres(location) {
  const { query, close } = await connect(location)
  function insert(into, own, constants, rows) {
    const arrays = own.map((name, n) => `$${n + 1}::${typeof rows[0][name] === 'number' ? 'bigint' : 'text'}[]`)
    const columns = own.map((name) => rows.map((row) => row[name]))
    return query(`${into} select ${['*', ...constants]} from unnest(${arrays})`, columns)
  }
  return { query, indexSql: 'select pg_get_indexdef($1::regclass) as sql', insert, close }
}

/**
 * For millions of rows, in a database that no server has open. Lends `fill` a function `insert(table, model, rows)`,
 * whose rows bring only the columns in which they differ from the model. `lateIndex` is built afterwards, in one sort.
 */
export async function inBulk(location, { lateIndex }, fill) {
  const db = await (location.engine === 'sqlite' ? onSqlite : onPostgres)(location)
  const [{ sql: createIndex }] = await db.query(db.indexSql, [lateIndex])
  await db.query(`drop index ${lateIndex}`)
  await fill((table, model, rows) => {
    const own = Object.keys(rows[0])
    const same = Object.keys(model).filter((name) => !own.includes(name))
    const constants = same.map((name) => literal(model[name]))
    return db.insert(`insert into ${table} (${[...own, ...same]})`, own, constants, rows)
  })
  await db.query(createIndex)
  await db.close()
}
