import type { Syntax } from './syntaxes.ts'

export interface Token {
  /** A keyword, a sign, or one of `NAME`, `TYPE`, `TEXT` and `NUMBER`. */
  kind: string
  /** Of a `NAME`. */
  name?: string
  from: number
  to: number
}

const MAX_TOKENS = 20_000
const STEPS = new Map([
  ['+=', '++'],
  ['-=', '--'],
])
const BEFORE_STATEMENT = new Set([';', '{', '}', '(', ')', ','])

function endOfNestedComment(source: string, from: number): number {
  const marks = /\/\*|\*\//g
  marks.lastIndex = from
  for (let depth = 1; depth > 0; ) {
    const mark = marks.exec(source)
    if (!mark) return source.length
    depth += mark[0] === '/*' ? 1 : -1
  }
  return marks.lastIndex
}

function classify(syntax: Syntax, match: RegExpExecArray): Pick<Token, 'kind' | 'name'> {
  const { text, number, word } = match.groups ?? {}
  if (text) return { kind: 'TEXT' }
  // Other numbers are mostly sizes and bounds, which can be changed freely.
  if (number) return { kind: /^[012]$/.test(number) ? number : 'NUMBER' }
  if (!word) return { kind: match[0] }
  const name = syntax.ignoresCase ? word.toLowerCase() : word
  if (syntax.types.has(name)) return { kind: 'TYPE' }
  return syntax.keywords.has(name) || syntax.noise.has(name) ? { kind: name } : { kind: 'NAME', name }
}

function scan(syntax: Syntax, source: string): Token[] {
  const { pattern } = syntax
  const tokens: Token[] = []
  for (let from = 0; from < source.length && tokens.length < MAX_TOKENS; ) {
    pattern.lastIndex = from
    const match = pattern.exec(source)
    if (!match) break
    const to = syntax.nestsComments && match[0] === '/*' ? endOfNestedComment(source, from + 2) : pattern.lastIndex
    if (!match.groups?.skipped) tokens.push({ ...classify(syntax, match), from, to })
    from = to
  }
  return tokens
}

/** Any text has tokens, also one that does not compile. `long long` is one type; `++i` and `i += 1` are `i++`. */
export function tokenize(syntax: Syntax, source: string): Token[] {
  const scanned = scan(syntax, source)
  const tokens: Token[] = []
  for (const [at, token] of scanned.entries()) {
    if (syntax.noise.has(token.kind)) continue
    const last = tokens.at(-1)
    const before = scanned[at - 1]?.kind ?? ''
    const step = token.kind === '1' && STEPS.get(before)
    const isStepped = token.name && (before === '++' || before === '--')
    if (last && token.kind === 'TYPE' && before === 'TYPE') {
      last.to = token.to
    } else if (last && step) {
      Object.assign(last, { kind: step, to: token.to })
    } else if (last && isStepped && BEFORE_STATEMENT.has(scanned[at - 2]?.kind ?? ';')) {
      Object.assign(last, { kind: 'NAME', name: token.name })
      tokens.push({ kind: before, from: token.from, to: token.to })
    } else {
      tokens.push({ ...token })
    }
  }
  return tokens
}
