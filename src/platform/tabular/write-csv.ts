import { stringify } from 'csv-stringify/sync'
import { escapeFormula } from './formulas.ts'

export type Cell = string | number | boolean | null | undefined

export const CSV_TYPE = 'text/csv; charset=utf-8'

/** Without it, Excel reads UTF-8 as the system's own encoding. */
const BYTE_ORDER_MARK = '\ufeff'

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
