import { createHash } from 'node:crypto'
import type { Tx } from '../../../platform/db/database.ts'
import { firstIdAt, ID_LENGTH } from '../../../platform/ids.ts'
import { StartupError } from '../../../platform/startup-error.ts'
import { readDate } from '../../../platform/tabular/dates.ts'
import type { JudgeContext } from '../context.ts'
import type { JudgeTables } from '../tables.ts'
import type { Tally } from './report.ts'
import type { Row } from './schema.ts'
import type { Source } from './source.ts'
import { markCarried, selectCarried } from './store.ts'

export interface LeverageOptions {
  url: string
  /** In place of the one in the address. */
  password?: string | undefined
  testData: string
  timeZone: string
  /** The key of the older passwords. */
  passwordKey?: string | undefined
  isDryRun: boolean
  onProgress?(table: string, doneRows: number, allRows: number): void
}

/** One run of the import. */
export interface Move extends LeverageOptions {
  judge: JudgeContext
  source: Source
  tally: Tally
}

type CarriedTable = Parameters<Source['slices']>[0]

const NUMBER_LENGTH = 6
const DIGEST_LENGTH = 5
const ROWS_PER_INSERT = 200

/** Undefined for NULL, and for the zero date that MariaDB allows. */
export function timeOf({ timeZone }: Move, stored: string): number | undefined {
  const reading = stored.startsWith('0000') ? 'invalid' : readDate(stored, { order: 'ymd', zone: timeZone })
  return typeof reading === 'string' ? undefined : reading.timeMs
}

/** The same in every run. Like our own ids they sort by time, and those of one moment keep Leverage's order. */
export function idOf(kind: string, number: number, timeMs: number): string {
  const time = firstIdAt(timeMs).slice(0, ID_LENGTH - NUMBER_LENGTH - DIGEST_LENGTH)
  const digest = createHash('sha256').update(`${kind} ${number}`).digest().readUIntBE(0, 6).toString(36)
  return time + number.toString(36).padStart(NUMBER_LENGTH, '0') + digest.slice(-DIGEST_LENGTH)
}

/** Every row, with whether it has yet to be carried. Earlier ones are read again, so that each report is whole. */
export async function* walk<Name extends CarriedTable>(
  { judge, source, tally, onProgress }: Move,
  table: Name,
  size: number,
): AsyncGenerator<{ row: Row<Name>; isNew: boolean }[]> {
  let doneRows = 0
  for await (const rows of source.slices(table, size)) {
    judge.stopping.throwIfAborted()
    const ids = rows.map(({ id }) => id)
    const carried = await selectCarried(judge.db.primary, table, ids)
    yield rows.map((row) => ({ row, isNew: !carried.has(row.id) }))
    doneRows += rows.length
    onProgress?.(table, doneRows, tally.rowsOf(table))
  }
}

/** These rows arrive whole or not at all, and once. A dry run writes nothing. */
export async function carry(
  { judge, isDryRun }: Move,
  table: CarriedTable,
  ids: number[],
  write: (tx: Tx<JudgeTables>) => Promise<void>,
): Promise<void> {
  if (isDryRun || ids.length === 0) return
  await judge.db.transaction(async (tx) => {
    if (!(await markCarried(tx, table, ids))) throw new StartupError('Another import from Leverage is running')
    await write(tx)
  })
}

export function inGroups<Item>(items: Item[], size: number = ROWS_PER_INSERT): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size))
}

export function within(value: number, least: number, most: number): number {
  return Math.min(Math.max(Math.round(value), least), most)
}
