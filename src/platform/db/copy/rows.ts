import { sql } from 'kysely'
import { StartupError } from '../../startup-error.ts'
import type { Sql } from '../database.ts'
import { addRow, checksumOf, type Tally } from './checksum.ts'
import { type Cell, quoted, type Snapshot, type SourceTable } from './snapshot.ts'
import type { TargetColumn } from './target-schema.ts'

const BATCH_ROWS = 2000
const BATCH_BYTES = 2 * 1024 ** 2

export interface TablePair {
  snapshot: Snapshot
  table: SourceTable
  columns: TargetColumn[]
}

export interface CopiedTable {
  name: string
  rows: number
  checksum: string
}

export type OnRows = (step: 'copy' | 'check', rows: number) => void

const wholeUpTo = (max: number) => (cell: string) =>
  `typeof(${cell}) = 'integer' and ${cell} between -${max} - 1 and ${max}`

/** SQLite stores anything in any column. These conditions, in its SQL, hold for what PostgreSQL would keep unchanged. */
const FITS: Record<string, (cell: string) => string> = {
  smallint: wholeUpTo(2 ** 15 - 1),
  integer: wholeUpTo(2 ** 31 - 1),
  bigint: wholeUpTo(Number.MAX_SAFE_INTEGER),
  'double precision': (cell) => `typeof(${cell}) = 'real'`,
  // Some drivers end a text at a NUL, and then no checksum would miss the rest.
  text: (cell) => `typeof(${cell}) = 'text' and instr(cast(${cell} as blob), x'00') = 0`,
  bytea: (cell) => `typeof(${cell}) = 'blob'`,
}

/** Names the first row that PostgreSQL cannot hold, and never its value, which may be private. */
export function refuseUnfitRows({ snapshot, table, columns }: TablePair): void {
  const tests = columns.flatMap(({ name, type }) => {
    const fits = FITS[type]
    return fits ? { name, type, isUnfit: `(${quoted(name)} is not null and not (${fits(quoted(name))}))` } : []
  })
  const find = (where: string): Cell[] | undefined => {
    const [key] = snapshot.rows(table.name, table.key, where)
    return key
  }
  if (!find(['false', ...tests.map(({ isUnfit }) => isUnfit)].join(' or '))) return
  for (const { name, type, isUnfit } of tests) {
    const key = find(isUnfit)
    if (!key) continue
    const row = table.key.map((column, index) => `${column} = ${JSON.stringify(key[index])}`).join(' and ')
    const fault = type === 'text' ? 'is not text, or holds a NUL' : `does not fit PostgreSQL's ${type}`
    throw new StartupError(`In ${snapshot.path}, ${table.name}.${name} ${fault} where ${row}. Mend that row`)
  }
}

/** Copies a table, reads it back, and throws unless both sides have the same count and checksum. */
export async function copyRows(tx: Sql<unknown>, pair: TablePair, onRows: OnRows): Promise<CopiedTable> {
  const { name, rowCount } = pair.table
  // A migration may have put rows there, which the source has too.
  await sql`delete from ${sql.id(name)}`.execute(tx)
  const { sent, widestBytes } = await send(tx, pair, onRows)
  const pageRows = Math.max(1, Math.min(BATCH_ROWS, Math.floor((8 * BATCH_BYTES) / widestBytes)))
  const found = await readBack(tx, pair, pageRows, onRows)
  if (found.rows !== rowCount) {
    throw new StartupError(`The copy of ${name} has ${found.rows} rows, and the original has ${rowCount}`)
  }
  if (found.sum !== sent.sum) throw new StartupError(`The copy of ${name} differs from the original in its checksum`)
  // Without statistics, the first queries after the move would be planned as for an empty table.
  if (rowCount > 0) await sql`analyze ${sql.id(name)}`.execute(tx)
  return { name, rows: rowCount, checksum: checksumOf(found) }
}

function sizeOf(row: Cell[]): number {
  return row.reduce<number>((bytes, cell) => bytes + (cell === null || typeof cell === 'number' ? 8 : cell.length), 0)
}

async function send(
  tx: Sql<unknown>,
  { snapshot, table, columns }: TablePair,
  onRows: OnRows,
): Promise<{ sent: Tally; widestBytes: number }> {
  const names = columns.map(({ name }) => name)
  const sent: Tally = { rows: 0, sum: 0n }
  let widestBytes = 1
  let batch: Cell[][] = []
  let batchBytes = 0

  async function flush(): Promise<void> {
    const arrays = columns.map(({ type }, index) => sql`${batch.map((row) => row[index])}::${sql.raw(type)}[]`)
    await sql`insert into ${sql.id(table.name)} (${sql.join(names.map((name) => sql.id(name)))})
      select * from unnest(${sql.join(arrays)})`.execute(tx)
    onRows('copy', batch.length)
    batch = []
    batchBytes = 0
  }

  for (const row of snapshot.rows(table.name, names)) {
    const bytes = sizeOf(row)
    addRow(sent, row)
    batch.push(row)
    batchBytes += bytes
    widestBytes = Math.max(widestBytes, bytes)
    if (batch.length === BATCH_ROWS || batchBytes >= BATCH_BYTES) await flush()
  }
  if (batch.length > 0) await flush()
  return { sent, widestBytes }
}

async function readBack(
  tx: Sql<unknown>,
  { table, columns }: TablePair,
  pageRows: number,
  onRows: OnRows,
): Promise<Tally> {
  const found: Tally = { rows: 0, sum: 0n }
  const fetchPage = sql<Record<string, Cell>>`fetch ${sql.lit(pageRows)} from copied`
  await sql`declare copied no scroll cursor for select * from ${sql.id(table.name)}`.execute(tx)
  for (let isDone = false; !isDone; ) {
    const { rows } = await fetchPage.execute(tx)
    for (const row of rows)
      addRow(
        found,
        columns.map(({ name }) => row[name] ?? null),
      )
    onRows('check', rows.length)
    isDone = rows.length < pageRows
  }
  await sql`close copied`.execute(tx)
  return found
}
