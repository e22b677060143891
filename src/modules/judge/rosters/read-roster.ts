import { readFile } from 'node:fs/promises'
import { decodeText } from '../../../contracts/decode-text.ts'
import { Refusal } from '../../../contracts/errors.ts'
import { readCsv } from '../../../platform/tabular/read-csv.ts'
import { readXlsx, type Sheet } from '../../../platform/tabular/read-xlsx.ts'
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

interface SheetTable {
  sheet: string
  rating: number
  headings: string[]
  data: TableRow[]
}

/** The row that names the most fields holds the headings, so a title above them loses. */
function tableOf({ name, rows }: Sheet): SheetTable {
  const ratings = rows.slice(0, HEAD_ROWS).map(({ cells }) => rateHeadings(cells))
  const rating = Math.max(0, ...ratings)
  const [first, ...below] = rows.slice(ratings.indexOf(rating))
  const headings = first?.cells ?? []
  const data = below.filter(({ cells }) => headings.some((heading, at) => heading !== cells[at]))
  return { sheet: name, rating, headings, data }
}

/** The sheet that names the most fields wins, so a cover sheet loses. Between equals, only the organiser can choose. */
async function readWorkbook(bytes: Buffer): Promise<Roster> {
  let best: SheetTable[] = []
  for await (const sheet of readXlsx(bytes)) {
    const table = tableOf(sheet)
    const lead = table.rating - (best[0]?.rating ?? 1)
    if (lead >= 0) best = lead > 0 ? [table] : [...best, table]
  }
  const rosters = best.map(({ headings, data, sheet }) => rosterOfTable(headings, data, sheet))
  const [roster = rosters[0], rival] = rosters.filter(({ rows }) => rows.length > 0)
  if (!roster) throw noHeadings()
  if (!rival) return roster
  const message = `The sheets "${roster.sheet}" and "${rival.sheet}" both list people. Put all on one, or hide the others`
  throw unreadable('roster_several_sheets', message)
}

function tooLong(maxRows: number): Refusal {
  return unreadable('roster_too_long', `A roster has at most ${maxRows} rows`, maxRows)
}

function readText(text: string, maxRows: number): Roster {
  // With room for titles, repeated headings and lines to spare.
  const rowLimit = { rows: 2 * maxRows + HEAD_ROWS, refusal: tooLong(maxRows) }
  const rows: TableRow[] = []
  let headings: string[]
  try {
    headings = readCsv(text, rateHeadings, (row) => rows.push(row), rowLimit)
  } catch (error) {
    if (!(error instanceof Refusal) || error === rowLimit.refusal) throw error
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
  const roster = text === undefined ? await readWorkbook(bytes) : (readClicsAccounts(text) ?? readText(text, maxRows))
  if (roster.rows.length === 0) throw empty
  if (roster.rows.length > maxRows) throw tooLong(maxRows)
  return { ...roster, faults: [...roster.faults, ...roster.rows.flatMap(lengthFaults), ...checkRows(roster)] }
}
