import { parseHtml } from './from-html.ts'
import { type Html, serialise, textOf } from './html.ts'
import { parseLatex } from './latex/parse.ts'
import { checkLength, MAX_HTML_SOURCE_CHARACTERS } from './limits.ts'
import { parseMarkdown } from './markdown.ts'
import type { AssetUrl } from './references.ts'

export { decodeStrictly, decodeText, utf16ByMark } from '../../../contracts/decode-text.ts'
export { MAX_STATEMENT_CHARACTERS } from './limits.ts'
export { readText } from './read-text.ts'
export { isPicture } from './references.ts'

export type TextFormat = 'markdown' | 'latex' | 'html'

const PARSERS = { markdown: parseMarkdown, latex: parseLatex, html: parseHtml }

export interface StatementSource {
  format: TextFormat
  source: string
  assetUrl: AssetUrl
  /** The problem's own, once it has them. */
  titles?: string[]
}

/**
 * HTML that is safe to put in a page, without the problem's name. Maths is left as TeX in `span.math`.
 * Throws a `too_large` refusal for a source that is too long, too deeply nested or expands without end.
 */
export function renderStatement(statement: StatementSource): string {
  return serialise(parse(statement).body)
}

/** The name that the statement gives its problem, and the pictures that it cannot show. Refuses as rendering does. */
export function inspectStatement(statement: StatementSource): { title: string | null; missingImages: string[] } {
  const { title, body } = parse(statement)
  serialise(body)
  return { title: title?.trim() || null, missingImages: missingImages(body) }
}

function parse({ format, source, assetUrl, titles }: StatementSource): { title: string | null; body: Html[] } {
  checkLength(source.length, format === 'html' ? MAX_HTML_SOURCE_CHARACTERS : undefined)
  const text = source
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .replaceAll('\0', '')
  return PARSERS[format](text, assetUrl, titles)
}

function missingImages(nodes: Html[]): string[] {
  return nodes.flatMap((node) => {
    if (typeof node === 'string') return []
    return node.attributes.class === 'missing-image' ? [textOf(node.children)] : missingImages(node.children)
  })
}
