import pg from 'pg'
import { createSchema } from './services/postgres.ts'

/** Everything in the schema that a test could have changed, but for rows and for partitions, which follow the clock. */
const SHAPE = `select md5(string_agg(part, ',' order by part)) as shape from (
    select relname || '.' || attname || ' ' || atttypid || attnotnull || relchecks || relhastriggers
    from pg_class join pg_attribute on attrelid = oid
    where relnamespace = current_schema()::regnamespace and not relispartition and attnum > 0
    union all select owner || name || oldest_version from schema_migrations
  ) parts (part)`

/** A table comes before those that it refers to. */
const TABLES = `with recursive depths (id, depth) as (
    select oid, 0 from pg_class where relnamespace = current_schema()::regnamespace
      and relkind in ('r', 'p') and not relispartition and relname <> 'schema_migrations'
    union select confrelid, depth + 1 from depths join pg_constraint on conrelid = id
    where contype = 'f' and confrelid <> id and depth < 20
  ) select id::regclass::text as name from depths group by id order by max(depth)`

/** Making and dropping the tables costs more than most tests, so a process empties them and uses them again. */
const spare = []

async function withClient(url, use) {
  const client = new pg.Client(url)
  await client.connect()
  return use(client).finally(() => client.end())
}

async function makeSchema(serverUrl, makeTables) {
  const schema = await createSchema(serverUrl)
  await makeTables(schema.url)
  return withClient(schema.url, async (client) => {
    const tables = (await client.query(TABLES)).rows.map(({ name }) => name)
    const filled = await client.query(tables.map((name) => `select '${name}' from ${name}`).join(' union '))
    if (filled.rowCount > 0) throw new Error('A migration adds rows, which emptying the tables would lose')
    return { ...schema, tables, shape: (await client.query(SHAPE)).rows[0].shape }
  })
}

async function empty(client, { tables, shape }) {
  if ((await client.query(SHAPE)).rows[0].shape !== shape) return false
  await client.query(tables.map((name) => `delete from ${name}`).join(';'))
  return true
}

/** A schema whose tables `makeTables(url)` has made, with no rows. One that a test has altered is not lent again. */
export async function borrowSchema(serverUrl, makeTables) {
  const index = spare.findIndex((each) => each.serverUrl === serverUrl)
  const schema = index >= 0 ? spare.splice(index, 1)[0] : { ...(await makeSchema(serverUrl, makeTables)), serverUrl }
  return {
    url: schema.url,
    async drop() {
      if (await withClient(schema.url, (client) => empty(client, schema))) spare.push(schema)
      else await schema.drop()
    },
  }
}
