import { checkHtmlLength } from './limits.ts'

const BLOCK_TAGS = [
  ...(['p', 'h2', 'h3', 'h4', 'div', 'blockquote', 'pre', 'hr', 'figure', 'figcaption'] as const),
  ...(['ul', 'ol', 'li', 'dl', 'dt', 'dd', 'table', 'thead', 'tbody', 'tr', 'th', 'td'] as const),
]
const INLINE_TAGS = ['a', 'br', 'code', 'em', 'img', 'kbd', 's', 'small', 'span', 'strong', 'sub', 'sup', 'u'] as const
const BLOCKS: ReadonlySet<string> = new Set(BLOCK_TAGS)
export const TAGS: ReadonlySet<string> = new Set([...BLOCK_TAGS, ...INLINE_TAGS])
const VOID_TAGS: ReadonlySet<string> = new Set(['br', 'hr', 'img'])
const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }

export type Tag = (typeof BLOCK_TAGS)[number] | (typeof INLINE_TAGS)[number]

/** Addresses come only from references.ts. */
export interface Attributes {
  class?:
    | 'math'
    | 'math math-display'
    | 'illustration'
    | 'center'
    | 'footnotes'
    | 'missing-image'
    | 'align-center'
    | 'align-right'
  href?: string
  rel?: 'nofollow noreferrer'
  src?: string
  alt?: string
  width?: `${number}%`
  start?: number
  colspan?: number
  rowspan?: number
}

export interface Element {
  tag: Tag
  attributes: Attributes
  children: Html[]
}

/** Every format becomes this tree, so the types above are the whole allow-list and a string is always text. */
export type Html = string | Element

export function element(tag: Tag, children: Html[] = [], attributes: Attributes = {}): Element {
  return { tag, attributes, children }
}

export function math(tex: string, isDisplay: boolean): Element {
  return element('span', [tex.trim()], { class: isDisplay ? 'math math-display' : 'math' })
}

export function isTag(name: string): name is Tag {
  return TAGS.has(name)
}

export function isBlock(node: Html): boolean {
  return typeof node !== 'string' && BLOCKS.has(node.tag)
}

export function textOf(nodes: Html[]): string {
  return nodes.map((node) => (typeof node === 'string' ? node : textOf(node.children))).join('')
}

export function serialise(nodes: Html[]): string {
  let html = ''
  for (const node of nodes) {
    html += typeof node === 'string' ? escapeHtml(node) : serialiseElement(node)
    checkHtmlLength(html.length)
  }
  return html
}

function serialiseElement({ tag, attributes, children }: Element): string {
  const pairs = Object.entries(attributes).filter(([, value]) => value !== undefined)
  const open = `<${tag}${pairs.map(([name, value]) => ` ${name}="${escapeHtml(String(value))}"`).join('')}>`
  const html = VOID_TAGS.has(tag) ? open : `${open}${serialise(children)}</${tag}>`
  return BLOCKS.has(tag) ? `${html}\n` : html
}

function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => ESCAPES[character] ?? '')
}
