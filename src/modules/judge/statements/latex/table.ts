import { type Attributes, type Element, element, type Html } from '../html.ts'
import { isMark, type Piece, splitAt, toContent } from './pieces.ts'
import { isAtEnd, rawArgument, takeToken } from './scanner.ts'

const MAX_COLUMNS = 100

/** A `tabular` from its column description, such as `|l|r|`, and its body. */
export function table(description: string, body: Piece[]): Element {
  const alignments = columnAlignments(description)
  /** For each column, the first row that a `\multirow` above does not cover. */
  const freeFrom: number[] = []
  const rows = splitAt(body, 'line').map((line, row) => {
    const cells: Element[] = []
    let column = 0
    for (const { pieces } of splitAt(line.pieces, 'cell')) {
      const spans = pieces.filter(isMark).filter((piece) => piece.mark === 'span')
      const colspan = spans.find((span) => span.columns)?.columns
      const rowspan = spans.find((span) => span.rows)?.rows
      const own = spans.find((span) => span.alignment)?.alignment
      const content = toContent(pieces)
      // LaTeX keeps an empty cell under a \multirow, and HTML must not.
      if (content.length > 0 || row >= (freeFrom[column] ?? 0)) {
        cells.push(
          element('td', content, { class: own ? columnAlignments(own)[0] : alignments[column], colspan, rowspan }),
        )
      }
      if (rowspan) freeFrom[column] = row + rowspan
      column += colspan ?? 1
    }
    return cells
  })
  const filled = rows.filter((cells) => cells.length > 1 || cells[0]?.children.length)
  return element('table', [
    element(
      'tbody',
      filled.map((cells): Html => element('tr', cells)),
    ),
  ])
}

function columnAlignments(description: string, mayRepeat = true): Attributes['class'][] {
  const scanner = { source: description, at: 0 }
  const columns: Attributes['class'][] = []
  while (!isAtEnd(scanner) && columns.length < MAX_COLUMNS) {
    if (description[scanner.at] === '{') {
      rawArgument(scanner)
      continue
    }
    const token = takeToken(scanner)
    if (token === '*' && mayRepeat) {
      const count = Math.min(Number(rawArgument(scanner)), MAX_COLUMNS)
      const repeated = columnAlignments(rawArgument(scanner), false)
      for (let done = 0; done < count && columns.length < MAX_COLUMNS; done++) columns.push(...repeated)
    } else if (token === 'c') columns.push('align-center')
    else if (token === 'r') columns.push('align-right')
    else if (/^[a-zA-Z]$/.test(token)) columns.push(undefined)
  }
  return columns
}
