import { diffArrays } from 'diff'

/** Myers' algorithm is quadratic in this. Past it, items are paired by their places. */
const MAX_EDITS = 200
const CONTEXT_LINES = 2
const LINE = /[^\n]*\n|[^\n]+/g
const WORD_OR_BLANK = /[^ \t\n\v\f\r]+|[ \t\n\v\f\r]/g
const BLANKS_AT_END = /(?<![ \t\n\v\f\r])[ \t\n\v\f\r]+$/

export interface Piece {
  text: string
  isChanged: boolean
}

export type DiffRow =
  { kind: 'same' | 'answer' | 'output'; line: number; pieces: Piece[] } | { kind: 'folded'; count: number }

/** One side is missing where only the other has the item. */
type Pair = [answer: string | undefined, output: string | undefined]

function byPlace(answer: string[], output: string[]): Pair[] {
  return Array.from({ length: Math.max(answer.length, output.length) }, (_, at) => [answer[at], output[at]])
}

/** Lists of one length answer the same questions in order: a shorter edit between two runs of Yes and No would mislead. */
function align(answer: string[], output: string[]): Pair[] {
  const changes = answer.length !== output.length && diffArrays(answer, output, { maxEditLength: MAX_EDITS })
  if (!changes) return byPlace(answer, output)
  return changes.flatMap(({ value, added, removed }, at) => {
    const next = changes[at + 1]
    if (removed) return byPlace(value, next?.added ? next.value : [])
    if (added) return changes[at - 1]?.removed ? [] : byPlace([], value)
    return byPlace(value, value)
  })
}

function piecesOf(pairs: Pair[], side: 0 | 1): Piece[] {
  const pieces: Piece[] = []
  for (const pair of pairs) {
    const [text, isChanged, last] = [pair[side], pair[0] !== pair[1], pieces.at(-1)]
    if (text === undefined) continue
    if (last?.isChanged === isChanged) last.text += text
    else pieces.push({ text, isChanged })
  }
  return pieces
}

function linesOf(text: string, isExact: boolean): string[] {
  if (isExact) return text.match(LINE) ?? []
  return (text.replace(BLANKS_AT_END, '').match(LINE) ?? []).map((line) => line.replace(BLANKS_AT_END, ''))
}

/**
 * The lines that differ, word by word, amid a few that do not. Empty if none does. Unless `isExact`, white space at the
 * end of a line or of the text is no difference. It only guides the eye: a checker may allow another case or a close number.
 */
export function diffLines(answer: string, output: string, isExact: boolean): DiffRow[] {
  const pairs = align(linesOf(answer, isExact), linesOf(output, isExact))
  const differs = ([expected, found]: Pair): boolean => expected !== found
  if (!pairs.some(differs)) return []
  const rows: DiffRow[] = []
  const lines = { answer: 0, output: 0 }
  for (const [at, [expected, found]] of pairs.entries()) {
    if (expected !== undefined) lines.answer++
    if (found !== undefined) lines.output++
    const last = rows.at(-1)
    if (expected !== found) {
      const words = align(expected?.match(WORD_OR_BLANK) ?? [], found?.match(WORD_OR_BLANK) ?? [])
      if (expected !== undefined) rows.push({ kind: 'answer', line: lines.answer, pieces: piecesOf(words, 0) })
      if (found !== undefined) rows.push({ kind: 'output', line: lines.output, pieces: piecesOf(words, 1) })
    } else if (pairs.slice(Math.max(0, at - CONTEXT_LINES), at + CONTEXT_LINES + 1).some(differs)) {
      rows.push({ kind: 'same', line: lines.output, pieces: [{ text: found ?? '', isChanged: false }] })
    } else if (last?.kind === 'folded') last.count++
    else rows.push({ kind: 'folded', count: 1 })
  }
  return rows
}

/** Two texts up to where `cut`, the beginning of a longer one, can be trusted: its whole lines, or its one unfinished line. */
export function upToCut(cut: string, texts: [string, string]): [string, string] {
  const lineCount = cut.split('\n').length - 1
  const trim = (text: string): string =>
    lineCount === 0 ? text.slice(0, cut.length) : linesOf(text, true).slice(0, lineCount).join('')
  return [trim(texts[0]), trim(texts[1])]
}
