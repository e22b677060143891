import { readLink } from './text-links.ts'

/** `source` is what was typed. The sources of a text's tokens, joined, are the text. */
export type Token = { source: string } & (
  | { type: 'text' }
  | { type: 'link'; href: string }
  | { type: 'mention'; username: string }
  | { type: 'code'; code: string }
  | { type: 'code_block'; code: string; language: string }
  | { type: 'math'; tex: string; display: boolean }
)

/** Where something other than plain text may begin. An escaped mark is matched only to be passed over. */
const OPENING = /\\[$`]|`+|\$+|[@＠]|https?:\/\/|www\./gi

const FENCED =
  /(?<=^|\n)(`{3,})[ \t]*([\w+#.-]{0,30})[ \t]*\r?\n([\s\S]*?)(?:(?:\r?\n|(?<=\n))\1`*[ \t]*(?:\r?\n|$)|$)/y
const INLINE_CODE = /(`+)(?!`)([^\n]*?[^`\n])\1(?!`)/y
const DISPLAY_MATH = /\$\$((?:\\[\s\S]|[^\\$])+)\$\$/y
/** No space inside either mark, and no letter or digit outside: "$5 or $6" and "$HOME/$USER" are not maths. */
const INLINE_MATH = /(?<![a-z\d])\$(?!\s)((?:\\.|[^\\$`\n])+)(?<!\s)\$(?![a-z\d])/iy
const MENTION = /(?<![\p{sc=Latin}\d_!#$%&*@＠/\\])[@＠]([A-Za-z\d][\w.-]*)/uy
const GOES_ON = /[@＠\p{sc=Latin}\p{M}]|:\/\//uy

function matchAt(pattern: RegExp, text: string, at: number): RegExpExecArray | [] {
  pattern.lastIndex = at
  return pattern.exec(text) ?? []
}

function readCode(text: string, at: number): Token | undefined {
  const [block, , language = '', lines = ''] = matchAt(FENCED, text, at)
  if (block) return { type: 'code_block', source: block, code: lines, language }
  const [source, , code = ''] = matchAt(INLINE_CODE, text, at)
  return source ? { type: 'code', source, code: code.replace(/^ (.+) $/, '$1') } : undefined
}

function readMath(text: string, at: number, display: boolean): Token | undefined {
  const [source, tex] = matchAt(display ? DISPLAY_MATH : INLINE_MATH, text, at)
  return source && tex?.trim() ? { type: 'math', source, tex: tex.trim(), display } : undefined
}

function readMention(text: string, at: number): Token | undefined {
  const [whole, name = ''] = matchAt(MENTION, text, at)
  if (!whole || matchAt(GOES_ON, text, at + whole.length).length > 0) return undefined
  const username = /^.*[^.-]/.exec(name)?.[0] ?? ''
  if (username.length < 2 || username.length > 32) return undefined
  return { type: 'mention', source: whole.slice(0, username.length + 1), username }
}

function readToken(text: string, at: number, opening: string): Token | undefined {
  if (opening.startsWith('\\')) return undefined
  if (opening.startsWith('`')) return readCode(text, at)
  if (opening.startsWith('$')) return readMath(text, at, opening.length > 1)
  if (opening.length === 1) return readMention(text, at)
  const link = readLink(text, at)
  return link && { type: 'link', ...link }
}

/** The one reading of a post or a comment, for the server and the browser. Tokens never nest: the first to begin wins. */
export function parseText(text: string): Token[] {
  const tokens: Token[] = []
  let readUpTo = 0
  for (const { 0: opening, index } of text.matchAll(OPENING)) {
    const token = index < readUpTo ? undefined : readToken(text, index, opening)
    if (!token) continue
    if (index > readUpTo) tokens.push({ type: 'text', source: text.slice(readUpTo, index) })
    tokens.push(token)
    readUpTo = index + token.source.length
  }
  if (readUpTo < text.length) tokens.push({ type: 'text', source: text.slice(readUpTo) })
  return tokens
}

/** In lower case, once each, in their order. */
export function mentionedNames(text: string): string[] {
  return [
    ...new Set(parseText(text).flatMap((token) => (token.type === 'mention' ? token.username.toLowerCase() : []))),
  ]
}

/** Stands in a text for a link that was blocked after it was written. */
export const BLOCKED_LINK = '[blocked link]'

/** Once each, in their order. */
export function linksIn(text: string): string[] {
  if (!/https?:\/\/|www\./i.test(text)) return []
  return [...new Set(parseText(text).flatMap((token) => (token.type === 'link' ? token.href : [])))]
}
