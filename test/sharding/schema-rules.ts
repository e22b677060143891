import { runSql } from '../harness/services/postgres.ts'

const HERE = 'current_schema()::regnamespace'
const namesOf = (table, numbers) => `array(
  select attname::text from unnest(${numbers}) with ordinality as each (number, position)
  join pg_attribute on attrelid = ${table} and attnum = number order by position)`

const TABLES = `select relname as name from pg_class where relnamespace = ${HERE} and relkind in ('r', 'p') and not relispartition`

const COLUMNS = `
  select relname as table, attname as name, attnotnull as is_required, format_type(atttypid, atttypmod) as type
  from pg_attribute join pg_class on oid = attrelid where relnamespace = ${HERE} and attnum > 0 and not attisdropped`

// Columns that an index only INCLUDEs are neither compared nor unique.
const COMPARED = '(indkey::smallint[])[0:indnkeyatts - 1]'
const INDEXES = `
  select index.relname as name, owner.relname as table, indisunique or indisexclusion as is_unique,
    ${namesOf('indrelid', COMPARED)} as columns,
    indcollation::oid[] || array(select attcollation from pg_attribute where attrelid = indrelid and attnum = any(${COMPARED}))
      <@ array[0, '"C"'::regcollation::oid] as is_bytewise
  from pg_index join pg_class index on index.oid = indexrelid join pg_class owner on owner.oid = indrelid
  where owner.relnamespace = ${HERE}`

const FOREIGN_KEYS = `
  select conname as name, conrelid::regclass::text as from, confrelid::regclass::text as to,
    ${namesOf('conrelid', 'conkey')} as from_columns, ${namesOf('confrelid', 'confkey')} as to_columns
  from pg_constraint where connamespace = ${HERE} and contype = 'f'`

/** Each way in which the schema at this PostgreSQL address could not be sharded as `placements` say, as a sentence. */
export async function findSchemaFaults(url, placements) {
  const [tables, columns, indexes, foreignKeys] = await Promise.all(
    [TABLES, COLUMNS, INDEXES, FOREIGN_KEYS].map((query) => runSql(url, query)),
  )
  const sharded = new Map(Object.entries(placements).filter(([, placement]) => placement !== 'unsharded'))
  const names = tables.map(({ name }) => name)
  return [
    ...names.filter((name) => !placements[name]).map((name) => `${name} has no placement`),
    ...Object.keys(placements)
      .filter((name) => !names.includes(name))
      .map((name) => `${name} has a placement and no table`),
    ...keyFaults(columns, sharded),
    ...indexFaults(indexes, sharded),
    ...foreignKeyFaults(foreignKeys, sharded),
  ]
}

function* keyFaults(columns, sharded) {
  const typeOfGroup = new Map()
  for (const [table, { key, group }] of sharded) {
    const column = columns.find((each) => each.table === table && each.name === key)
    if (!column) {
      yield `${table} lacks its shard key ${key}`
      continue
    }
    if (!column.is_required) yield `the shard key of ${table} may be null`
    if (!typeOfGroup.has(group)) typeOfGroup.set(group, column.type)
    if (typeOfGroup.get(group) !== column.type) yield `the shard key of ${table} differs in type from its group's`
  }
}

function* indexFaults(indexes, sharded) {
  for (const { name, table, columns, is_unique, is_bytewise } of indexes) {
    const key = sharded.get(table)?.key
    if (key && is_unique && !columns.includes(key)) yield `${name} is unique without the shard key ${key}`
    if (!is_bytewise) yield `${name} has text that is not COLLATE "C"`
  }
}

function* foreignKeyFaults(foreignKeys, sharded) {
  const order = [...sharded.keys()]
  for (const { name, from, to, from_columns, to_columns } of foreignKeys) {
    const [source, target] = [sharded.get(from), sharded.get(to)]
    if (!source && !target) continue
    if (source?.group !== target?.group) yield `${name} ties ${from} to ${to}, which is placed differently`
    else if (to_columns[from_columns.indexOf(source.key)] !== target.key) yield `${name} does not pair the shard keys`
    else if (order.indexOf(to) > order.indexOf(from)) yield `${to} must be placed before ${from}, which names it`
  }
}
