import type { MarkdownIt, StateBlock, StateInline } from 'markdown-it'

/** Adds `math` tokens for `$…$` and `$$…$$`, whose `markup` is the delimiter. */
export function mathPlugin(parser: MarkdownIt): void {
  parser.inline.ruler.after('escape', 'math', inlineMath)
  parser.block.ruler.before('fence', 'math_block', blockMath, { alt: ['paragraph', 'blockquote', 'list'] })
}

function inlineMath(state: StateInline, isSilent: boolean): boolean {
  const { src, pos, posMax } = state
  if (src[pos] !== '$') return false
  const delimiter = src[pos + 1] === '$' ? '$$' : '$'
  const start = pos + delimiter.length
  let end = start
  while (end < posMax && !src.startsWith(delimiter, end)) end += src[end] === '\\' ? 2 : 1
  const tex = src.slice(start, end)
  const isTwoPrices = delimiter === '$' && /^\d/.test(tex) && /\d/.test(src.charAt(end + 1))
  if (end + delimiter.length > posMax || !tex.trim() || tex.includes('`') || isTwoPrices) return false
  if (!isSilent) Object.assign(state.push('math', '', 0), { content: tex, markup: delimiter })
  state.pos = end + delimiter.length
  return true
}

/** A formula of several lines is taken whole, or a line such as `- x` or `=` would make a list or a heading. */
function blockMath(state: StateBlock, firstLine: number, endLine: number, isSilent: boolean): boolean {
  const lineAt = (line: number): string =>
    state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]).trimEnd()
  const lines = [lineAt(firstLine)]
  if (lines[0]?.lastIndexOf('$$') !== 0) return false
  for (let line = firstLine + 1; line < endLine && !state.isEmpty(line); line++) {
    const text = lineAt(line)
    lines.push(text)
    if (!text.includes('$$')) continue
    if (text.indexOf('$$') !== text.length - 2) return false
    if (isSilent) return true
    state.push('paragraph_open', 'p', 1)
    Object.assign(state.push('math', '', 0), { content: lines.join('\n').slice(2, -2), markup: '$$' })
    state.push('paragraph_close', 'p', -1)
    state.line = line + 1
    return true
  }
  return false
}
