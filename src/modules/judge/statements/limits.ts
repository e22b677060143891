import { Refusal } from '../../../contracts/errors.ts'

export const MAX_STATEMENT_CHARACTERS = 50_000
/** HTML from a word processor is mostly styles. */
export const MAX_HTML_SOURCE_CHARACTERS = 250_000
const MAX_DEPTH = 64
const MAX_PARTS = 50_000
const MAX_HTML_CHARACTERS = 1_000_000

export function checkLength(characters: number, most = MAX_STATEMENT_CHARACTERS): void {
  if (characters > most) throw new Refusal('too_large', `The statement is longer than ${most} characters`)
}

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new Refusal('too_large', `The statement is nested more than ${MAX_DEPTH} levels deep`)
}

/** A short source can still stand for a huge tree, as a wide table with many empty rows does. */
export function checkParts(parts: number): void {
  if (parts > MAX_PARTS) throw new Refusal('too_large', `The statement has more than ${MAX_PARTS} parts`)
}

export function checkHtmlLength(characters: number): void {
  if (characters > MAX_HTML_CHARACTERS) {
    throw new Refusal('too_large', `The statement's HTML is longer than ${MAX_HTML_CHARACTERS} characters`)
  }
}
