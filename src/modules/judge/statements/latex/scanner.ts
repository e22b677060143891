/** A position in LaTeX source. No reader looks far past what it consumes, which keeps parsing linear. */
export interface Scanner {
  readonly source: string
  at: number
}

const MAX_OPTION_CHARACTERS = 200

/** Consumes a match of a sticky pattern. */
export function take(scanner: Scanner, pattern: RegExp): string | undefined {
  pattern.lastIndex = scanner.at
  const match = pattern.exec(scanner.source)?.[0]
  scanner.at += match?.length ?? 0
  return match
}

export function takeText(scanner: Scanner, text: string): boolean {
  const isNext = scanner.source.startsWith(text, scanner.at)
  if (isNext) scanner.at += text.length
  return isNext
}

export function isAtEnd(scanner: Scanner): boolean {
  return scanner.at >= scanner.source.length
}

/** Skips spaces and one line end, but not a blank line, which ends a paragraph. */
export function skipSpace(scanner: Scanner): void {
  take(scanner, /[ \t]*(?:\n[ \t]*(?![ \t\n]))?/y)
}

/** A comment takes its line end with it, unless a blank line follows. */
export function skipComment(scanner: Scanner): boolean {
  return take(scanner, /%[^\n]*(?:\n[ \t]*(?![ \t\n]))?/y) !== undefined
}

export function skipToArgument(scanner: Scanner): void {
  do skipSpace(scanner)
  while (skipComment(scanner))
}

/** A command with its backslash, or one character. */
export function takeToken(scanner: Scanner): string {
  return take(scanner, /\\[a-zA-Z]+|\\?./suy) ?? ''
}

/** The source of the next `{argument}`, or of the next token if there are no braces. */
export function rawArgument(scanner: Scanner): string {
  skipToArgument(scanner)
  if (!takeText(scanner, '{')) return scanner.source[scanner.at] === '}' ? '' : takeToken(scanner)
  const start = scanner.at
  for (let depth = 1; !isAtEnd(scanner); scanner.at++) {
    const character = scanner.source[scanner.at]
    if (character === '\\') scanner.at++
    else if (character === '{') depth++
    else if (character === '}' && --depth === 0) return scanner.source.slice(start, scanner.at++)
  }
  return scanner.source.slice(start)
}

/** The source of the next `[option]`, if there is one. */
export function rawOption(scanner: Scanner): string | undefined {
  const start = scanner.at
  skipSpace(scanner)
  if (takeText(scanner, '[')) {
    const ahead = scanner.source.slice(scanner.at, scanner.at + MAX_OPTION_CHARACTERS)
    for (let length = 0, depth = 0; length < ahead.length; length++) {
      if (ahead[length] === '{') depth++
      else if (ahead[length] === '}') depth--
      else if (ahead[length] === ']' && depth === 0) {
        scanner.at += length + 1
        return ahead.slice(0, length)
      }
    }
  }
  scanner.at = start
  return undefined
}

/** Skips arguments by their shape: `o` is an `[option]` and `m` is a `{mandatory}` one. */
export function skipArguments(scanner: Scanner, shape: string): void {
  for (const kind of shape) (kind === 'o' ? rawOption : rawArgument)(scanner)
}

/** Everything up to `closer` as it is written, or up to the end if it never comes. */
export function rawUntil(scanner: Scanner, closer: string): string {
  const found = scanner.source.indexOf(closer, scanner.at)
  const text = scanner.source.slice(scanner.at, found < 0 ? undefined : found)
  scanner.at += text.length + closer.length
  return text
}

/** A formula without its comments. As in TeX, a blank line ends one that was left open. */
export function rawMath(scanner: Scanner, closer: string): string {
  let tex = ''
  for (let depth = 0; !isAtEnd(scanner); ) {
    // The dollars of \text{if $x$} do not close the formula around them.
    if ((depth <= 0 || closer[0] !== '$') && takeText(scanner, closer)) break
    if (skipComment(scanner)) {
      tex += ' '
      continue
    }
    if (closer[0] === '$' && take(scanner, /\n(?=[ \t]*\n)/y)) {
      scanner.at--
      break
    }
    const token = takeToken(scanner)
    if (token === '{') depth++
    if (token === '}') depth--
    tex += token
  }
  return tex
}
