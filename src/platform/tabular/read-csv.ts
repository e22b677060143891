import { CsvError, type Options, parse } from 'csv-parse/sync'
import { unescapeFormula } from './formulas.ts'
import { type TableRow, unreadable } from './table.ts'

const DELIMITERS = ['\t', ',', ';', '|']
const HEAD_CHARACTERS = 200_000
const HEAD_ROWS = 50
const MAX_ROW_CHARACTERS = 400_000
const EXCELS_HINT = /^"?sep=(.)"?[,;\t ]*\n/i

/** How many of the cells are names that the caller knows. Below zero for a row that can only be data. */
export type RateHeader = (cells: string[]) => number

interface Layout {
  delimiter: string
  /** The number of the header's row, or without one of the first row of data. */
  number: number
  cells: string[]
  rating: number
}

/** A row of another width than the first costs the parser fifty times as much, so it counts even when it is empty. */
export interface RowLimit {
  rows: number
  refusal: Error
}

function scan(text: string, options: Options, take: (row: TableRow) => void, limit?: RowLimit): void {
  let [records, counted] = [0, 0]
  try {
    parse(text, {
      ...options,
      record_delimiter: '\n',
      max_record_size: MAX_ROW_CHARACTERS,
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      skip_empty_lines: true,
      on_record(record: string[], { empty_lines, error }) {
        const cells = record.map((cell) => unescapeFormula(cell.trim()))
        while (cells.at(-1) === '') cells.pop()
        records++
        if (limit && (cells.length > 0 || error) && ++counted > limit.rows) throw limit.refusal
        if (cells.length > 0) take({ number: records + empty_lines, cells })
        return null
      },
    })
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    const number = records + Number(error.empty_lines) + 1
    const message = `Row ${number} has a quotation mark that is never closed, or is too long`
    throw unreadable('csv_row_unreadable', message, number)
  }
}

/** The row that names the most known columns wins, and then the widest, so a title above the header loses. */
function findLayout(text: string, delimiters: string[], rate: RateHeader): Layout | undefined {
  const layouts: Layout[] = []
  for (const delimiter of delimiters) {
    let hasData = false
    scan(text.slice(0, HEAD_CHARACTERS), { delimiter, to: HEAD_ROWS, skip_records_with_error: true }, (row) => {
      const rating = rate(row.cells)
      if (!hasData) layouts.push({ ...row, delimiter, rating })
      hasData ||= rating < 0 && !/^#/.test(row.cells[0] ?? '') && layouts.at(-2)?.delimiter === delimiter
    })
  }
  const known = ({ rating }: Layout): number => Math.max(rating, 0)
  return layouts.toSorted((a, b) => known(b) - known(a) || b.cells.length - a.cells.length)[0]
}

/**
 * Reads decoded text as a spreadsheet or a person saves it, whatever its delimiter. Rows above the header, empty rows
 * and repeats of the header are left out. Returns the names of the columns, which are empty if the file has none.
 */
export function readCsv(whole: string, rate: RateHeader, take: (row: TableRow) => void, limit?: RowLimit): string[] {
  const [hint = '', hinted] = EXCELS_HINT.exec(whole) ?? []
  const text = whole.slice(hint.length)
  const layout = findLayout(text, hinted ? [hinted] : DELIMITERS, rate)
  if (!layout) return []
  const { delimiter, cells: header } = layout
  const each = (use: (row: TableRow) => void): void => scan(text, { delimiter }, use, limit)
  if (layout.rating < 0) {
    let width = 0
    each((row) => {
      width = Math.max(width, row.cells.length)
      take(row)
    })
    return Array(width).fill('')
  }
  each((row) => {
    if (row.number > layout.number && header.some((name, at) => name !== row.cells[at])) take(row)
  })
  return header
}
