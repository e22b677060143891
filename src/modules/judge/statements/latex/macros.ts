import { Refusal } from '../../../../contracts/errors.ts'
import { checkDepth, MAX_STATEMENT_CHARACTERS } from '../limits.ts'
import { isAtEnd, rawArgument, rawOption, type Scanner, take, takeText, takeToken } from './scanner.ts'

/** The commands that a statement defines for itself, by name with the backslash. */
export interface Macros {
  definitions: Map<string, { arity: number; firstDefault: string | undefined; body: string }>
  expandedCharacters: number
}

/** Reads what follows `\newcommand`. */
export function defineCommand(macros: Macros, scanner: Scanner): void {
  takeText(scanner, '*')
  const name = rawArgument(scanner).trim()
  const arity = Number(/^\d$/.exec(rawOption(scanner) ?? '')?.[0] ?? 0)
  const firstDefault = rawOption(scanner)
  macros.definitions.set(name, { arity, firstDefault, body: rawArgument(scanner) })
}

/** Reads what follows `\def`. */
export function defineTexMacro(macros: Macros, scanner: Scanner): void {
  const name = rawArgument(scanner)
  const parameters = take(scanner, /[^{\n]*/y) ?? ''
  const arity = Math.min(parameters.split('#').length - 1, 9)
  macros.definitions.set(name, { arity, firstDefault: undefined, body: rawArgument(scanner) })
}

/** Reads what follows `\DeclareMathOperator`. */
export function defineOperator(macros: Macros, scanner: Scanner): void {
  takeText(scanner, '*')
  const name = rawArgument(scanner).trim()
  macros.definitions.set(name, { arity: 0, firstDefault: undefined, body: `\\operatorname{${rawArgument(scanner)}}` })
}

/** The source that a defined command stands for, taking its arguments from the scanner. */
export function expand(macros: Macros, name: string, scanner: Scanner): string | undefined {
  const macro = macros.definitions.get(name)
  if (!macro) return undefined
  const values = Array.from({ length: macro.arity }, (_, index) =>
    index === 0 && macro.firstDefault !== undefined ? (rawOption(scanner) ?? macro.firstDefault) : rawArgument(scanner),
  )
  spend(macros, macro.body.length + 1)
  return macro.body.replace(/#([1-9])/g, (_, digit: string) => {
    const value = values[Number(digit) - 1] ?? ''
    spend(macros, value.length)
    return value
  })
}

/** A formula as KaTeX can read it: the statement's own commands expanded, and what KaTeX lacks replaced. */
export function expandMath(macros: Macros, tex: string, depth = 0): string {
  checkDepth(depth)
  const scanner = { source: tex, at: 0 }
  let result = ''
  while (!isAtEnd(scanner)) {
    const token = take(scanner, /[^\\]+/y) ?? takeToken(scanner)
    const expansion = token[0] === '\\' ? expand(macros, token, scanner) : undefined
    if (expansion !== undefined) result += ` ${expandMath(macros, expansion, depth + 1)} `
    else if (token === '\\label') rawArgument(scanner)
    else if (token === '\\mbox') result += '\\text'
    else if (token !== '\\ensuremath' && token !== '\\xspace') result += token
  }
  return result
}

function spend(macros: Macros, characters: number): void {
  macros.expandedCharacters += characters
  if (macros.expandedCharacters > MAX_STATEMENT_CHARACTERS) {
    throw new Refusal('too_large', `The statement's macros expand to more than ${MAX_STATEMENT_CHARACTERS} characters`)
  }
}
