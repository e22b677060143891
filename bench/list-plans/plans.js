import { CompiledQuery } from 'kysely'

/** Their size does not follow the site's. */
const SMALL_TABLES = ['installation', 'link_change_ends', 'link_routing', 'processes', 'schedules', 'site_settings']
/** PostgreSQL is right to read so few rows without an index. */
const FEW_ROWS = 1000

const rowsOf = async (db, sql, parameters) => (await db.executeQuery(CompiledQuery.raw(sql, parameters))).rows

/** `schema` has the names of the tables that grow, and of the partial indexes. */
export function judgeSqlitePlan(steps, sql, { tables, partialIndexes }) {
  const tableOf = (name) => new RegExp(`"(\\w+)" as "${name}"`).exec(sql)?.[1] ?? name
  const isPage = /\border by\b.*\blimit\b/is.test(sql)
  return steps.flatMap((step) => {
    const [, how, name, index] = /^(SCAN|SEARCH) (\w+)(?: USING (?:COVERING )?INDEX (\w+))?/.exec(step.detail) ?? []
    const table = how && tableOf(name)
    if (!tables.includes(table)) return []
    const siblings = steps.filter(({ parent }) => parent === step.parent)
    const isOuter = siblings.find(({ detail }) => /^(SCAN|SEARCH) /.test(detail)) === step
    const isSorted = siblings.some(({ detail }) => /^USE TEMP B-TREE FOR (ORDER|GROUP) BY/.test(detail))
    if (step.detail.includes('AUTOMATIC')) return { isFault: true, text: `builds an index of ${table}` }
    if (how === 'SEARCH' || partialIndexes.includes(index)) {
      return isOuter && isSorted && isPage ? { isFault: false, text: `sorts all that it finds in ${table}` } : []
    }
    // SQLite also calls it a scan when it follows an index from one end, and stops with a full page.
    if (!isOuter || isSorted || !isPage) return { isFault: true, text: `scans ${table}` }
    return /\bwhere\b/i.test(sql) ? { isFault: false, text: `walks ${table} in order, and tests each row` } : []
  })
}

export function judgePostgresPlan(node) {
  const inner = (node.Plans ?? []).flatMap(judgePostgresPlan)
  const table = node['Relation Name']
  const read = (node['Actual Rows'] + (node['Rows Removed by Filter'] ?? 0)) * node['Actual Loops']
  if (!table || read <= FEW_ROWS) return inner
  const isFault = node['Node Type'] === 'Seq Scan'
  return [
    { isFault, text: isFault ? `scans ${table}` : `reads over ${FEW_ROWS} rows of ${table} by an index` },
    ...inner,
  ]
}

async function readSchema(executor) {
  const objects = await rowsOf(executor, 'select type, name, sql from sqlite_master')
  const names = (holds) => objects.filter(holds).map(({ name }) => name)
  return {
    tables: names(({ type, name }) => type === 'table' && !SMALL_TABLES.includes(name)),
    partialIndexes: names(({ type, sql }) => type === 'index' && /\bwhere\b/i.test(sql ?? '')),
  }
}

/** Gives a function from a query that ran to what is amiss in its plan, as `{isFault, text}`. */
export function createPlanJudge(db) {
  if (db.location.engine === 'postgres') {
    return async ({ sql, parameters }) => {
      // A read that locks rows needs a transaction.
      const [row] = await db.transaction((tx) => rowsOf(tx, `explain (analyze, format json) ${sql}`, parameters))
      return judgePostgresPlan(row['QUERY PLAN'][0].Plan)
    }
  }
  const [judged, schemas] = [new Map(), new WeakMap()]
  // Clicks are in a file of their own, so a query is explained where it ran.
  return async ({ sql, parameters, executor }) => {
    if (judged.has(sql)) return judged.get(sql)
    if (!schemas.has(executor)) schemas.set(executor, await readSchema(executor))
    const steps = await rowsOf(executor, `explain query plan ${sql}`, parameters)
    judged.set(sql, judgeSqlitePlan(steps, sql, schemas.get(executor)))
    return judged.get(sql)
  }
}
