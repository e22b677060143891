import { fileURLToPath } from 'node:url'
import { insertLinks } from '../../dist/modules/links/manage/write.js'
import { openBeside } from '../harness/app.js'
import { contestRows } from './rows/contests.js'
import { courseRows } from './rows/courses.js'
import { feedRows } from './rows/feed.js'
import { linkRows } from './rows/links.js'
import { problemRows } from './rows/problems.js'
import { siteRows } from './rows/site.js'
import { shapeOf } from './shape.js'

const MODEL_PROBLEM = fileURLToPath(new URL('../../demo/problems/sum-of-two', import.meta.url))
const ROWS_PER_QUERY = 500
const UNHEARD = { announce: { created: async () => {} } }

/** By table, a row whose required columns hold 0 or no text. */
async function readBlanks(db) {
  const tables = await db.primary.introspection.getTables()
  const blankOf = ({ name, dataType, isNullable }) => [name, isNullable ? null : /text|char/i.test(dataType) ? '' : 0]
  const isOurs = ({ hasDefaultValue }) => !hasDefaultValue
  return new Map(tables.map(({ name, columns }) => [name, Object.fromEntries(columns.filter(isOurs).map(blankOf))]))
}

/** The rows of a real import, which every seeded problem copies. */
async function importModel({ modules, platform }) {
  const [{ id }] = (await modules.judge.importPackage(MODEL_PROBLEM, 'public')).problems
  const first = (table, where) =>
    platform.db.primary
      .selectFrom(table)
      .selectAll()
      .where((eb) => eb.and(where))
      .executeTakeFirstOrThrow()
  return {
    problem: await first('problems', { id }),
    version: await first('problem_versions', { problem_id: id }),
    solution: await first('problem_files', { problem_id: id, kind: 'solution' }),
  }
}

/** Each file of rows/ yields `[table, rowOf(number), length]`. */
async function write(app, connection, count) {
  const { db } = app.platform
  const blanks = await readBlanks(db)
  const shape = { ...shapeOf(count), model: await importModel(app) }
  let total = 0
  for (const part of [siteRows, problemRows, contestRows, courseRows, feedRows, linkRows]) {
    for (const [table, rowOf, length = count] of part(shape)) {
      for (let start = 0; start < length; start += ROWS_PER_QUERY) {
        const rows = Array.from({ length: Math.min(ROWS_PER_QUERY, length - start) }, (_, offset) => ({
          ...blanks.get(table),
          ...rowOf(start + offset),
        }))
        if (table === 'links') await db.transaction((tx) => insertLinks(UNHEARD, tx, rows))
        else await connection.insert(table, rows)
      }
      total += length
    }
  }
  return total
}

/** Writes straight to the tables, `count` rows to most of them. Resolves to the total. */
export async function fill(installation, count) {
  const [app, connection] = [await openBeside(installation.settings), await installation.connect()]
  return write(app, connection, count).finally(() => Promise.all([app.close(), connection.close()]))
}
