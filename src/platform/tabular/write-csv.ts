import { stringify } from 'csv-stringify/sync'
import { escapeFormula } from './formulas.ts'

export type Cell = string | number | boolean | null | undefined

export const CSV_TYPE = 'text/csv; charset=utf-8'

/** Without it, Excel reads UTF-8 as the system's own encoding. */
const BYTE_ORDER_MARK = '\ufeff'

/** What Excel would turn into a number or a date: 0012, 12E3, 1-2, ００１, MAR1. */
const LOOKS_LIKE_VALUE =
  /^(?:[.(]?\d[\d\s.,:/%)e+年月日-]*|(?:\d+[ /-]?)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[ /-]?\d+|true|false)$/i

/** Behind a tab, a student number or a class's name stays as it is written, and that takes no formula. */
export function keepAsText(text: string): string {
  return LOOKS_LIKE_VALUE.test(text.normalize('NFKC')) ? `\t${text}` : text
}

function lines(rows: readonly (readonly Cell[])[]): string {
  return stringify(rows as Cell[][], {
    record_delimiter: 'windows',
    quoted_match: /[;\t\r\n]/,
    cast: { string: escapeFormula, boolean: String },
  })
}

/** A whole file that a spreadsheet opens as it is meant: text stays text, in any script. */
export function writeCsv(header: readonly string[], rows: readonly (readonly Cell[])[]): string {
  return BYTE_ORDER_MARK + lines([header, ...rows])
}

/** The same file, a batch of rows at a time. */
export async function* streamCsv(
  header: readonly string[],
  batches: AsyncIterable<readonly (readonly Cell[])[]>,
): AsyncGenerator<string> {
  yield writeCsv(header, [])
  for await (const rows of batches) yield lines(rows)
}
