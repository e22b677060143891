import { readFile } from 'node:fs/promises'
import { decodeText } from '../../../contracts/decode-text.ts'
import { Refusal } from '../../../contracts/errors.ts'
import { readCsv } from '../../../platform/tabular/read-csv.ts'
import { readXlsx } from '../../../platform/tabular/read-xlsx.ts'
import { type TableRow, unreadable } from '../../../platform/tabular/table.ts'
import { checkRows } from './check-rows.ts'
import { readClicsAccounts } from './clics-accounts.ts'
import { rateHeadings } from './headings.ts'
import { noHeadings, rosterOfTable } from './read-table.ts'
import { faultAt, type Roster, type RosterRow } from './roster.ts'

const ZIP_MARK = '504b0304'
/** An xls file, or a workbook with a password. */
const COMPOUND_FILE_MARK = 'd0cf11e0'
const HEAD_ROWS = 50
const MAX_TEXT = 100
const MAX_PASSWORD = 200

/** The sheet and the row that name the most fields win, so a cover sheet and a title above the headings lose. */
async function readWorkbook(bytes: Buffer): Promise<Roster> {
  let best: { rating: number; sheet: string; headings: string[]; below: TableRow[] } | undefined
  for await (const { name, rows } of readXlsx(bytes)) {
    for (const [at, { cells }] of rows.slice(0, HEAD_ROWS).entries()) {
      const rating = rateHeadings(cells)
      if (rating > (best?.rating ?? 0)) best = { rating, sheet: name, headings: cells, below: rows.slice(at + 1) }
    }
  }
  if (!best) throw noHeadings()
  const { headings, below, sheet } = best
  const data = below.filter(({ cells }) => headings.some((heading, at) => heading !== cells[at]))
  return rosterOfTable(headings, data, sheet)
}

function readText(text: string): Roster {
  const rows: TableRow[] = []
  let headings: string[]
  try {
    headings = readCsv(text, rateHeadings, (row) => rows.push(row))
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    const [{ message = '', limit = 0 } = {}] = error.options.errors ?? []
    throw unreadable('roster_broken_row', message, limit)
  }
  // An unquoted comma in a name would move every later cell into the wrong column.
  const spilled = rows.find(({ cells }) => cells.length > headings.length)
  const roster = rosterOfTable(headings, rows, null)
  if (!spilled) return roster
  const message = `Row ${spilled.number} has more cells than there are headings. Quote a cell that holds the separator`
  throw unreadable('roster_broken_row', message, spilled.number)
}

function lengthFaults(row: RosterRow): Roster['faults'] {
  const { number, name, team, organisation, groups, room, seat, password, clics } = row
  const long = [name, team, organisation, room, seat, ...groups, clics?.id ?? '', clics?.teamId ?? '']
    .filter((text) => text.length > MAX_TEXT)
    .map((text) => faultAt(number, 'text_too_long', text, MAX_TEXT))
  return password.length > MAX_PASSWORD ? [...long, faultAt(number, 'text_too_long', '…', MAX_PASSWORD)] : long
}

/** An xlsx workbook, a CSV file or a CLICS accounts file, told apart by its content. Call it in a worker thread. */
export async function readRoster(path: string, maxRows: number): Promise<Roster> {
  const bytes = await readFile(path)
  const mark = bytes.toString('hex', 0, 4)
  if (mark === COMPOUND_FILE_MARK) {
    throw unreadable('roster_old_excel', 'This is an old xls file, or has a password. Save it as xlsx or CSV')
  }
  const text = mark === ZIP_MARK ? undefined : decodeText(bytes)
  const empty = unreadable('roster_empty', 'The file lists nobody')
  if (text?.trim() === '') throw empty
  const roster = text === undefined ? await readWorkbook(bytes) : (readClicsAccounts(text) ?? readText(text))
  if (roster.rows.length === 0) throw empty
  if (roster.rows.length > maxRows) throw unreadable('roster_too_long', `A roster has at most ${maxRows} rows`, maxRows)
  return { ...roster, faults: [...roster.faults, ...roster.rows.flatMap(lengthFaults), ...checkRows(roster)] }
}
