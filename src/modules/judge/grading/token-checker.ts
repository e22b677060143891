import type { OutputPiece } from '../../../contracts/judge/submissions.ts'
import type { ByteSource } from '../sandbox/index.ts'
import {
  advance,
  type Cursor,
  END,
  feed,
  isHungry,
  isSpace,
  LOOKAHEAD_BYTES,
  openCursor,
  peek,
  tokenLength,
} from './cursor.ts'
import type { TokenChecker } from './task.ts'

const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i
const QUOTED_BYTES = 40

/** Where an output first departs from the answer. */
export interface Mismatch {
  /** In the output. */
  line: number
  expected: OutputPiece
  found: OutputPiece
}

interface Comparison {
  checker: TokenChecker
  answer: Cursor
  output: Cursor
  /** Set while passing a token too long to see whole. Such a token is compared as text. */
  isInLongToken: boolean
}

type Step = 'same' | 'different' | 'finished'

/**
 * The ICPC default output validator, in constant memory. Undefined when the output is accepted.
 * At a difference, `excuse` may move both cursors past it and say so.
 */
export async function findMismatch(
  checker: TokenChecker,
  answerSource: ByteSource,
  outputSource: ByteSource,
  excuse?: (answer: Cursor, output: Cursor) => Promise<boolean>,
): Promise<Mismatch | undefined> {
  const answer = openCursor(answerSource)
  const output = openCursor(outputSource)
  const comparison = { checker, answer, output, isInLongToken: false }
  for (;;) {
    await Promise.all([feed(answer), feed(output)])
    const outcome = compareBuffered(comparison)
    if (outcome === 'finished') return undefined
    if (outcome === 'same') continue
    const mismatch = { line: output.line, expected: pieceAt(answer), found: pieceAt(output) }
    if (!(await excuse?.(answer, output))) return mismatch
    comparison.isInLongToken = false
  }
}

function compareBuffered(comparison: Comparison): Step {
  let outcome: Step = 'same'
  while (outcome === 'same' && !isHungry(comparison.answer) && !isHungry(comparison.output)) outcome = step(comparison)
  return outcome
}

/** Passes one space or one token. On a difference, both cursors stay in front of it. */
function step(comparison: Comparison): Step {
  const { checker, answer, output } = comparison
  if (comparison.isInLongToken) return passTokens(comparison)
  const expected = peek(answer)
  const found = peek(output)
  if (!isSpace(expected) && !isSpace(found)) {
    return expected === END && found === END ? 'finished' : passTokens(comparison)
  }
  if (checker.spaceSensitive && expected !== found) return 'different'
  if (isSpace(expected)) advance(answer)
  if (isSpace(found)) advance(output)
  return 'same'
}

function passTokens(comparison: Comparison): Step {
  const { checker, answer, output } = comparison
  const answerLength = tokenLength(answer)
  const outputLength = tokenLength(output)
  const areWhole = !comparison.isInLongToken && Math.max(answerLength, outputLength) < LOOKAHEAD_BYTES
  const isMatch =
    (answerLength === outputLength && isSameText(comparison, answerLength)) ||
    (areWhole && isCloseEnough(checker, numberAt(answer, answerLength), numberAt(output, outputLength)))
  if (!isMatch) return 'different'
  answer.index += answerLength
  output.index += outputLength
  comparison.isInLongToken = answerLength === LOOKAHEAD_BYTES
  return 'same'
}

function isSameText({ checker, answer, output }: Comparison, length: number): boolean {
  for (let offset = 0; offset < length; offset++) {
    const expected = peek(answer, offset)
    const found = peek(output, offset)
    if (expected !== found && (checker.caseSensitive || lowerCase(expected) !== lowerCase(found))) return false
  }
  return true
}

function lowerCase(byte: number): number {
  return byte >= 65 && byte <= 90 ? byte + 32 : byte
}

/** NaN unless the token is a decimal number. */
function numberAt({ buffer, index }: Cursor, length: number): number {
  const text = buffer.toString('latin1', index, index + length)
  return NUMBER.test(text) ? Number(text) : Number.NaN
}

function isCloseEnough(checker: TokenChecker, expected: number, found: number): boolean {
  if (!Number.isFinite(expected) || !Number.isFinite(found)) return false
  const { absoluteTolerance, relativeTolerance } = checker
  const error = Math.abs(expected - found)
  return (
    (absoluteTolerance !== null && error <= absoluteTolerance) ||
    (relativeTolerance !== null && error <= relativeTolerance * Math.abs(expected))
  )
}

function pieceAt(cursor: Cursor): OutputPiece {
  const byte = peek(cursor)
  if (byte === END) return { kind: 'end' }
  const character = String.fromCharCode(byte)
  if (character === ' ') return { kind: 'space' }
  if (character === '\n') return { kind: 'line_break' }
  if (isSpace(byte)) return { kind: 'text', text: character }
  const length = tokenLength(cursor)
  const bytes = cursor.buffer.subarray(cursor.index, cursor.index + Math.min(length, QUOTED_BYTES))
  const isCut = length > QUOTED_BYTES
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes, { stream: isCut })
  return { kind: 'text', text: isCut ? `${text}…` : text }
}
