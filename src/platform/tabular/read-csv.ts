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

function scan(text: string, options: Options, take: (row: TableRow) => void): void {
  let number = 0
  try {
    parse(text, {
      ...options,
      record_delimiter: '\n',
      max_record_size: MAX_ROW_CHARACTERS,
      relax_column_count: true,
      relax_quotes: true,
      ltrim: true,
      on_record(record: string[]) {
        const cells = record.map((cell) => unescapeFormula(cell.trim()))
        while (cells.at(-1) === '') cells.pop()
        number++
        if (cells.length > 0) take({ number, cells })
        return null
      },
    })
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    const message = `Row ${number + 1} has a quotation mark that is never closed, or is too long`
    throw unreadable('csv_row_unreadable', message, number + 1)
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
export function readCsv(whole: string, rate: RateHeader, take: (row: TableRow) => void): string[] {
  const [hint = '', hinted] = EXCELS_HINT.exec(whole) ?? []
  const text = whole.slice(hint.length)
  const layout = findLayout(text, hinted ? [hinted] : DELIMITERS, rate)
  if (!layout) return []
  const { delimiter, cells: header } = layout
  if (layout.rating < 0) {
    let width = 0
    scan(text, { delimiter }, (row) => {
      width = Math.max(width, row.cells.length)
      take(row)
    })
    return Array(width).fill('')
  }
  scan(text, { delimiter }, (row) => {
    if (row.number > layout.number && header.some((name, at) => name !== row.cells[at])) take(row)
  })
  return header
}
