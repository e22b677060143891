import type { MarkdownIt, StateBlock, StateInline } from 'markdown-it'

export interface Formula {
  tex: string
  isDisplay: boolean
  /** The position after the closing delimiter. */
  end: number
}

const DELIMITERS = [
  { opener: '$$', closer: '$$', isDisplay: true },
  { opener: '$', closer: '$', isDisplay: false },
  { opener: '\\[', closer: '\\]', isDisplay: true },
  { opener: '\\(', closer: '\\)', isDisplay: false },
]
const ESCAPED_BRACKET = /(?<!\\)(\\\\)*\\[[\]]/

/** Adds `math` tokens for `$…$`, `$$…$$`, `\(…\)` and `\[…\]`, whose `markup` is `$$` for display and `$` otherwise. */
export function mathPlugin(parser: MarkdownIt): void {
  parser.inline.ruler.before('escape', 'math', inlineMath)
  parser.block.ruler.before('fence', 'math_block', blockMath, { alt: ['paragraph', 'blockquote', 'list'] })
}

/** The search ends at the next opener of the same kind, so a text full of unclosed ones is still read in linear time. */
export function formulaAt(text: string, position: number, limit: number): Formula | undefined {
  const delimiter = DELIMITERS.find(({ opener }) => text.startsWith(opener, position))
  if (!delimiter) return undefined
  const { opener, closer, isDisplay } = delimiter
  const start = position + opener.length
  let stop = start
  while (stop < limit && !text.startsWith(closer, stop) && !text.startsWith(opener, stop)) {
    stop += text[stop] === '\\' ? 2 : 1
  }
  const tex = text.slice(start, stop)
  const end = stop + closer.length
  if (end > limit || !text.startsWith(closer, stop) || !tex.trim() || tex.includes('`')) return undefined
  const isTwoPrices = opener === '$' && /^\d/.test(tex) && /\d/.test(text.charAt(end))
  const isEscape = opener.startsWith('\\') && isEscapedText(tex, isDisplay, text.charAt(position - 1))
  return isTwoPrices || isEscape ? undefined : { tex, isDisplay, end }
}

/** Markdown also writes plain brackets with a backslash: `a\[i+1\]`, `\[1\]`, `\[l, r\]`, `file\(s\)`, `\(see below\)`. */
function isEscapedText(content: string, isSquare: boolean, before: string): boolean {
  if (/\\[a-z]/i.test(content) || /^\s.*\s$/s.test(content)) return false
  if (/[a-z\d\]]/i.test(before) || (isSquare && before === ')')) return true
  const bare = content.replace(/\\./g, '')
  if (isSquare) return !bare.includes('=') && (bare.includes(',') || !/[\^_+<>{]/.test(bare))
  return !/[=^_+<>{]/.test(bare) && /[a-z]{2} [a-z]{2}|[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Hang}]/iu.test(bare)
}

function inlineMath(state: StateInline, isSilent: boolean): boolean {
  const formula = formulaAt(state.src, state.pos, state.posMax)
  if (!formula) return false
  const markup = formula.isDisplay ? '$$' : '$'
  if (!isSilent) Object.assign(state.push('math', '', 0), { content: formula.tex, markup })
  state.pos = formula.end
  return true
}

/** A formula of several lines is taken whole, or a line such as `- x` or `=` would make a list or a heading. */
function blockMath(state: StateBlock, firstLine: number, endLine: number, isSilent: boolean): boolean {
  const lineAt = (line: number): string =>
    state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]).trimEnd()
  const first = lineAt(firstLine)
  const hasDollars = first.startsWith('$$')
  if (!hasDollars && !first.startsWith('\\[')) return false
  const hasDelimiter = (text: string): boolean => (hasDollars ? text.includes('$$') : ESCAPED_BRACKET.test(text))
  const lines = [first.slice(2)]
  while (!hasDelimiter(lines.at(-1) ?? '')) {
    const line = firstLine + lines.length
    if (line >= endLine || state.isEmpty(line)) return false
    lines.push(lineAt(line))
  }
  const rest = lines.join('\n')
  const tex = rest.slice(0, -2)
  if (!rest.endsWith(hasDollars ? '$$' : '\\]') || hasDelimiter(rest.slice(0, -1))) return false
  const isInline = formulaAt(first.slice(0, 2) + rest, 0, rest.length + 2) !== undefined
  // With a line to itself `\[n - 1\]` is a formula too, but `\[1\]`, `\[l, r\]` and `\[Input\]` are not.
  const isSymbols = /[a-z]/i.test(tex) && !/,|[a-z]{3}|[^ -~]/i.test(tex)
  const isBlock = lines.length > 1 ? hasDollars || isInline : !hasDollars && !isInline && isSymbols
  if (!isBlock || isSilent) return isBlock
  state.push('paragraph_open', 'p', 1)
  Object.assign(state.push('math', '', 0), { content: tex, markup: '$$' })
  state.push('paragraph_close', 'p', -1)
  state.line = firstLine + lines.length
  return true
}
