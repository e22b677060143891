import { Refusal } from '../../../contracts/errors.ts'

export const MAX_STATEMENT_CHARACTERS = 100_000
const MAX_DEPTH = 64

export function checkLength(characters: number): void {
  if (characters > MAX_STATEMENT_CHARACTERS) {
    throw new Refusal('too_large', `The statement is longer than ${MAX_STATEMENT_CHARACTERS} characters`)
  }
}

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new Refusal('too_large', `The statement is nested more than ${MAX_DEPTH} levels deep`)
}
