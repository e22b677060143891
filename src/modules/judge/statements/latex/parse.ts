import { element, type Html, textOf } from '../html.ts'
import { checkDepth, checkParts } from '../limits.ts'
import type { AssetUrl } from '../references.ts'
import { COMMANDS, formula } from './commands.ts'
import type { Context, Document } from './context.ts'
import { ENVIRONMENTS } from './environments.ts'
import { expand } from './macros.ts'
import { applyStyles, isMark, type Piece, toBlocks, toContent } from './pieces.ts'
import {
  isAtEnd,
  rawArgument,
  type Scanner,
  skipComment,
  skipSpace,
  skipToArgument,
  take,
  takeText,
  takeToken,
} from './scanner.ts'
import { ACCENTS, LIGATURES, SYMBOLS } from './symbols.ts'

interface State {
  document: Document
  scanner: Scanner
  depth: number
  /** In a typewriter font `--` and `'` are data that a program must read or print, not punctuation. */
  isTypewriter: boolean
}

const TYPEWRITER_COMMANDS = new Set(['texttt', 't'])

export function parseLatex(source: string, assetUrl: AssetUrl): { title: string | null; body: Html[] } {
  const document: Document = {
    assetUrl,
    macros: { definitions: new Map(), expandedCharacters: 0 },
    parts: 0,
    title: null,
    footnotes: [],
    captions: { figure: 0, table: 0, last: 0 },
    float: 'figure',
    labels: new Map(),
    references: [],
  }
  const body = toBlocks(sequence({ document, scanner: { source, at: 0 }, depth: 0, isTypewriter: false }))
  for (const { label, content } of document.references) content.push(String(document.labels.get(label) || '?'))
  const notes = document.footnotes.map((note) => element('li', note))
  if (notes.length > 0) body.push(element('ol', notes, { class: 'footnotes' }))
  return { title: document.title, body }
}

/** Parses up to the closer or the end of the source. A closer that closes nothing is dropped. */
function sequence(outer: State, closer?: '}' | '\\end'): Piece[] {
  const state = { ...outer, depth: outer.depth + 1 }
  const { scanner } = state
  checkDepth(state.depth)
  const pieces: Piece[] = []
  while (!isAtEnd(scanner)) {
    const text = take(scanner, /[^\\{}$%&~`'<>\- \t\n]+(?: [^\\{}$%&~`'<>\- \t\n]+){0,100}/y)
    if (text) pieces.push(text)
    else if (takeText(scanner, '}')) {
      if (closer === '}') break
    } else if (take(scanner, /\\end(?![a-zA-Z])/y)) {
      rawArgument(scanner)
      if (closer === '\\end') break
    } else {
      for (const piece of special(state)) {
        pieces.push(piece)
        if (isMark(piece) && piece.mark === 'style') state.isTypewriter ||= piece.tag === 'code'
      }
    }
  }
  state.document.parts += pieces.length
  checkParts(state.document.parts)
  return pieces
}

function special(state: State): Piece[] {
  const { scanner } = state
  if (skipComment(scanner)) return []
  const space = take(scanner, /[ \t\n]+/y)
  if (space) return [space.indexOf('\n') === space.lastIndexOf('\n') ? ' ' : { mark: 'paragraph' }]
  if (takeText(scanner, '$$')) return formula('$$', true)(contextOf(state))
  const token = take(scanner, /-{2,3}|``|''|<<|>>/y) ?? takeToken(scanner)
  if (token === '$') return formula('$', false)(contextOf(state))
  if (token === '{') return group(state)
  if (token === '&') return [{ mark: 'cell' }]
  if (token === '~') return ['\u00a0']
  if (token[0] === '\\') return command(state, token.slice(1))
  if (state.isTypewriter) return [token]
  // Statements converted from Markdown keep its `code`. TeX's own quotes close with an apostrophe.
  const code = token === '`' ? take(scanner, /[^`'\\{}$\s]{1,40}`/y) : undefined
  return [code ? element('code', [code.slice(0, -1)]) : (LIGATURES.get(token) ?? token)]
}

/** Inside braces, `\\` breaks a line and does not end a table's row. */
function group(state: State): Piece[] {
  return applyStyles(
    sequence(state, '}').map((piece) => (isMark(piece) && piece.mark === 'line' ? element('br') : piece)),
  )
}

function command(state: State, name: string): Piece[] {
  const { document, scanner } = state
  const expansion = expand(document.macros, `\\${name}`, scanner)
  if (expansion !== undefined) return contextOf(state).parse(expansion)
  const isWord = /^[a-zA-Z]/.test(name)
  if (isWord) skipSpace(scanner)
  const context = contextOf(TYPEWRITER_COMMANDS.has(name) ? { ...state, isTypewriter: true } : state)
  if (name === 'begin') return ENVIRONMENTS.get(rawArgument(scanner))?.(context) ?? applyStyles(context.body())
  const accent = ACCENTS.get(name)
  if (accent) return [accented(textOf(toContent(context.argument())), accent, name)]
  return COMMANDS.get(name)?.(context) ?? [SYMBOLS.get(name) ?? (isWord ? '' : name)]
}

/** On nothing, as in `\^{}`, an accent is the character itself. */
function accented(letter: string, accent: string, name: string): string {
  return letter ? (letter.replace('ı', 'i').replace('ȷ', 'j') + accent).normalize('NFC') : name
}

function contextOf(state: State): Context {
  const { document, scanner } = state
  const parse = (source: string): Piece[] => sequence({ ...state, scanner: { source, at: 0 } })
  return {
    document,
    scanner,
    parse,
    body: () => sequence(state, '\\end'),
    argument: () => {
      skipToArgument(scanner)
      return takeText(scanner, '{') ? group(state) : parse(rawArgument(scanner))
    },
  }
}
