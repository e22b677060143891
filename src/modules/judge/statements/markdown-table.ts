import type { MarkdownIt, StateBlock } from 'markdown-it'
import { formulaAt } from './markdown-math.ts'

/** Whether a formula or a piece of code, given with its delimiters and its two neighbours, keeps the bars in it. */
type Reading = (span: string, before: string, after: string) => boolean

const isTight = (span: string): boolean => !/^\$\s|\s\$$/.test(span)
const standsFree: Reading = (span, before, after) => before === ' ' && after === ' ' && !/\s\||\|\s/.test(span)
/** From the most cautious: `| $a | b$ |` is one cell or two, and only the number of columns can tell. */
const READINGS: Reading[] = [standsFree, isTight, () => true]
const CODE_OR_BACKTICKS = /(`+)(?!`)(.{1,1000}?(?<!`)\1(?!`))?/y

/** Replaces markdown-it's tables, which split a row inside a formula and drop the cells past the header's last. */
export function tablePlugin(parser: MarkdownIt): void {
  parser.block.ruler.at('table', table, { alt: ['paragraph', 'reference'] })
}

function table(state: StateBlock, firstLine: number, endLine: number, isSilent: boolean): boolean {
  const lineAt = (line: number): string =>
    state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]).trim()
  const indentOf = (line: number): number => (state.sCount[line] ?? 0) - state.blkIndent
  const canBeRow = (line: number): boolean =>
    line < endLine && indentOf(line) >= 0 && indentOf(line) < 4 && lineAt(line) !== ''

  if (indentOf(firstLine) >= 4 || !canBeRow(firstLine + 1)) return false
  const [heading, rule] = [lineAt(firstLine), lineAt(firstLine + 1)]
  const alignments = alignmentsOf(rule)
  if (!alignments || !heading.includes('|')) return false
  const isUnderlinedHeading = !rule.includes('|') && !/^\||\|$/.test(heading)
  const header = cellsOf(heading, alignments.length)
  if (isUnderlinedHeading || header.length !== alignments.length) return false
  if (isSilent) return true

  const { parentType } = state
  state.parentType = 'table'
  const terminators = state.md.block.ruler.getRules('blockquote')
  const firstRow = firstLine + 2
  let line = firstRow
  state.push('table_open', 'table', 1)
  state.push('thead_open', 'thead', 1)
  pushRow(state, 'th', header, alignments)
  state.push('thead_close', 'thead', -1)
  for (; canBeRow(line) && !terminators.some((starts) => starts(state, line, endLine, true)); line++) {
    if (line === firstRow) state.push('tbody_open', 'tbody', 1)
    pushRow(state, 'td', cellsOf(lineAt(line), alignments.length), alignments)
  }
  if (line > firstRow) state.push('tbody_close', 'tbody', -1)
  state.push('table_close', 'table', -1)
  state.parentType = parentType
  state.line = line
  return true
}

function alignmentsOf(rule: string): string[] | undefined {
  if (!/^(?!-\s)[-:|][-:|\s]+$/.test(rule)) return undefined
  const cells = withoutEdges(rule.split('|'))
  if (cells.length === 0 || !cells.every((cell) => /^:?-+:?$/.test(cell))) return undefined
  return cells.map((cell) => {
    if (!cell.endsWith(':')) return 'left'
    return cell.startsWith(':') ? 'center' : 'right'
  })
}

function pushRow(state: StateBlock, tag: 'th' | 'td', cells: string[], alignments: string[]): void {
  const width = Math.max(alignments.length, cells.findLastIndex((cell) => cell !== '') + 1)
  state.push('tr_open', 'tr', 1)
  for (let column = 0; column < width; column++) {
    state.push(`${tag}_open`, tag, 1).attrSet('style', `text-align:${alignments[column] ?? 'left'}`)
    Object.assign(state.push('inline', '', 0), { content: cells[column] ?? '', children: [] })
    state.push(`${tag}_close`, tag, -1)
  }
  state.push('tr_close', 'tr', -1)
}

function cellsOf(row: string, columns: number): string[] {
  for (const reading of READINGS) {
    const cells = split(row, reading)
    if (cells.length <= columns) return cells
  }
  return split(row, isTight)
}

/** `\|` is a plain bar in text and in code, and stays TeX's double bar in a formula. */
function split(row: string, keepsBars: Reading): string[] {
  const cells: string[] = []
  let cell = ''
  for (let position = 0; position < row.length; ) {
    const piece = pieceAt(row, position, keepsBars)
    if (piece === '|' && row[position - 1] !== '\\') {
      cells.push(cell)
      cell = ''
    } else cell += piece === '\\|' || piece.startsWith('`') ? piece.replaceAll('\\|', '|') : piece
    position += piece.length
  }
  return withoutEdges([...cells, cell])
}

/** A whole formula or piece of code, or else an opening delimiter, an escape or one character. */
function pieceAt(row: string, position: number, keepsBars: Reading): string {
  const character = row.charAt(position)
  if (!'$\\`'.includes(character)) return character
  CODE_OR_BACKTICKS.lastIndex = position
  const [code, backticks] = CODE_OR_BACKTICKS.exec(row) ?? []
  const end = code ? position + code.length : formulaAt(row, position, row.length)?.end
  if (end !== undefined) {
    const span = row.slice(position, end)
    if (!/(?<!\\)\|/.test(span) || keepsBars(span, row.charAt(position - 1), row.charAt(end))) return span
  }
  return backticks ?? (character === '\\' ? row.slice(position, position + 2) : character)
}

function withoutEdges(cells: string[]): string[] {
  return cells.slice(cells[0] === '' ? 1 : 0, cells.at(-1) === '' ? -1 : undefined).map((cell) => cell.trim())
}
