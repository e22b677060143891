import { readFileSync } from 'node:fs'
import { decodeText } from '../../../contracts/decode-text.ts'
import { readCsv } from '../../../platform/tabular/read-csv.ts'
import { readJson } from '../../../platform/tabular/read-json.ts'
import { type TableRow, unreadable } from '../../../platform/tabular/table.ts'
import { answerCalls } from '../../../platform/threads/answer-calls.ts'
import { JSON_WRAPPERS, rateHeader } from './presets.ts'

const SLICE_ROWS = 100
const SLICE_CHARACTERS = 100_000
const MAX_ROW_CHARACTERS = 500_000
const MAX_COLUMNS = 200
const MAX_NAME_CHARACTERS = 100

/** Zip (xlsx, ods), the older Excel format, gzip and PDF. */
const BINARY_SIGNATURES = ['504b0304', 'd0cf11e0', '1f8b', '25504446']

/** Also below comments, so that such a file is refused as JSON and not read as a table. */
const JSON_START = /^\s*((\/\/|#|```).*\n\s*){0,20}(\{\s*["}]|\[\s*[{[\]])/

let slices: string[] = []

function textOf(path: string): string {
  const bytes = readFileSync(path)
  if (BINARY_SIGNATURES.some((signature) => bytes.toString('hex', 0, 4).startsWith(signature))) {
    throw unreadable('import_not_text', 'This is a workbook or another binary file. Save it as CSV first')
  }
  return decodeText(bytes)
}

function requireWidth(columns: number): void {
  if (columns <= MAX_COLUMNS) return
  throw unreadable('import_too_wide', `A file may have at most ${MAX_COLUMNS} columns`, MAX_COLUMNS)
}

const calls = {
  /** Cuts the file into slices, and keeps them for `take`. */
  open(path: string, maxRows: number): { columns: string[]; rowCount: number; sliceCount: number } {
    slices = []
    let rowCount = 0
    let pending: string[] = []
    let characters = 0
    function cut(): void {
      if (pending.length > 0) slices.push(`[${pending}]`)
      pending = []
      characters = 0
    }
    function add(row: TableRow): void {
      if (++rowCount > maxRows) throw unreadable('import_too_long', `A file may have at most ${maxRows} rows`, maxRows)
      requireWidth(row.cells.length)
      const json = JSON.stringify(row)
      if (json.length > MAX_ROW_CHARACTERS) {
        throw unreadable('csv_row_unreadable', `Row ${row.number} is too long`, row.number)
      }
      characters += json.length
      if (pending.push(json) === SLICE_ROWS || characters > SLICE_CHARACTERS) cut()
    }
    const text = textOf(path)
    const columns = JSON_START.test(text) ? readJson(text, JSON_WRAPPERS, add) : readCsv(text, rateHeader, add)
    requireWidth(columns.length)
    cut()
    return { columns: columns.map((name) => name.slice(0, MAX_NAME_CHARACTERS)), rowCount, sliceCount: slices.length }
  },
  take: (count: number): string[] => slices.splice(0, count),
}

export type FileCalls = typeof calls

await answerCalls(calls)
