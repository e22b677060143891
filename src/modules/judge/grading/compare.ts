import type { ByteSource } from '../sandbox/index.ts'
import { advance, type Cursor, END, feed, isHungry, isSpace, LINE_FEED, peek } from './cursor.ts'
import type { ExactChecker, TokenChecker } from './task.ts'
import { findMismatch } from './token-checker.ts'
import { type Ruling, ruleOnOutput } from './verdict-rules.ts'

const EVERY_BYTE: TokenChecker = {
  kind: 'tokens',
  caseSensitive: true,
  spaceSensitive: true,
  absoluteTolerance: null,
  relativeTolerance: null,
}

/** The built-in comparisons, in constant memory. */
export async function compareOutput(
  checker: TokenChecker | ExactChecker,
  answer: ByteSource,
  output: ByteSource,
  isSample: boolean,
): Promise<Ruling> {
  const tokens = checker.kind === 'tokens' ? checker : EVERY_BYTE
  const excuse = checker.kind === 'exact' && checker.ignoreTrailingSpace ? passTrailingSpace : undefined
  const mismatch = await findMismatch(tokens, answer, output, excuse)
  const ruling = ruleOnOutput(mismatch, isSample)
  if (!mismatch || !checker.presentationError) return ruling
  const wrongToken = await findMismatch({ ...tokens, spaceSensitive: false }, answer, output)
  return wrongToken ? ruleOnOutput(wrongToken, isSample) : { ...ruling, verdict: 'PE' }
}

/** True if both lines have only white space left, or both files. */
async function passTrailingSpace(answer: Cursor, output: Cursor): Promise<boolean> {
  const both = [answer, output]
  for (const cursor of both) await skip(cursor, (byte) => isSpace(byte) && byte !== LINE_FEED)
  if (both.every((cursor) => peek(cursor) === LINE_FEED)) return true
  if (!both.some((cursor) => peek(cursor) === END)) return false
  for (const cursor of both) await skip(cursor, isSpace)
  return both.every((cursor) => peek(cursor) === END)
}

async function skip(cursor: Cursor, isSkipped: (byte: number) => boolean): Promise<void> {
  do {
    await feed(cursor)
    while (!isHungry(cursor) && isSkipped(peek(cursor))) advance(cursor)
  } while (isHungry(cursor))
}
