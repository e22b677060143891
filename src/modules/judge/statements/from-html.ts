import type { Element as HastElement, Root, RootContent } from 'hast'
import { type Schema, sanitize } from 'hast-util-sanitize'
import { Parser } from 'htmlparser2'
import { type Attributes, element, type Html, isBlock, isTag, math, TAGS, type Tag, textOf } from './html.ts'
import { checkDepth, checkLength, checkParts } from './limits.ts'
import { parseMarkdown } from './markdown.ts'
import { type AssetUrl, image, link } from './references.ts'

const MAX_SPAN = 50

const RENAMED = new Map<string, Tag>([
  ['h1', 'h2'],
  ['h5', 'h4'],
  ['h6', 'h4'],
  ['b', 'strong'],
  ['tfoot', 'tbody'],
  ...['i', 'var', 'cite'].map((name): [string, Tag] => [name, 'em']),
  ...['tt', 'samp'].map((name): [string, Tag] => [name, 'code']),
  ...['del', 'strike'].map((name): [string, Tag] => [name, 's']),
  ...['center', 'section', 'article', 'caption', 'details', 'summary'].map((name): [string, Tag] => [name, 'div']),
])

/** Polygon's pages give these their meaning in a style sheet. */
const TAG_OF_CLASS = new Map<string, Tag>([
  ['section-title', 'h2'],
  ['tex-font-style-bf', 'strong'],
  ['tex-font-style-it', 'em'],
  ['tex-font-style-tt', 'code'],
  ['tex-font-style-underline', 'u'],
  ['tex-font-style-striked', 's'],
])

/** Any other tag leaves only its content. No attribute is copied to the page as it is written. */
const ALLOWED: Schema = {
  tagNames: [...TAGS, ...RENAMED.keys()],
  attributes: {
    '*': ['class'],
    a: ['href'],
    img: ['src', 'alt'],
    ol: ['start'],
    td: ['colspan', 'rowspan'],
    th: ['colspan', 'rowspan'],
  },
  ancestors: Object.fromEntries(['thead', 'tbody', 'tfoot', 'tr', 'th', 'td'].map((name) => [name, ['table']])),
  strip: ['script', 'style', 'title', 'template', 'noscript', 'iframe', 'object', 'svg', 'select', 'textarea', 'xml'],
  // references.ts decides which addresses are kept.
  protocols: {},
  required: {},
}

/** Polygon's `$$$`, HUSTOJ's `[math]` and the usual four. No body holds its own opener, so the search is linear. */
const FORMULA =
  /\${6}(?<wide>[^$]+)\${6}|\${3}([^$]+)\${3}|\$\$(?<block>[^$]+)\$\$|\$([^$]+)\$(?!\d)|\\\(((?:(?!\\[()]).){1,5000})\\\)|\\\[(?<square>(?:(?!\\[[\]]).){1,5000})\\\]|\[math\]((?:(?!\[\/?math\]).){1,5000})\[\/math\]/gs

export function parseHtml(source: string, assetUrl: AssetUrl): { title: null; body: Html[] } {
  const { children } = sanitize(treeOf(source), ALLOWED) as Root
  return { title: null, body: convert(children, assetUrl, false) }
}

/** Built from events, so that the depth is checked before anything recurses. */
function treeOf(source: string): Root {
  const root: Root = { type: 'root', children: [] }
  const open: HastElement[] = []
  let parts = 0
  new Parser({
    onopentag(tagName, properties) {
      const node: HastElement = { type: 'element', tagName, properties, children: [] }
      ;(open.at(-1) ?? root).children.push(node)
      checkDepth(open.push(node))
      checkParts(++parts)
    },
    onclosetag: () => void open.pop(),
    ontext(value) {
      const { children } = open.at(-1) ?? root
      const last = children.at(-1)
      // An entity arrives apart from the text around it, and may be part of a formula.
      if (last?.type === 'text') last.value += value
      else children.push({ type: 'text', value })
    },
  }).end(source)
  return root
}

function convert(nodes: RootContent[], assetUrl: AssetUrl, isCode: boolean): Html[] {
  return nodes.flatMap((node) => {
    if (node.type === 'text') return isCode ? [node.value] : withMath(node.value)
    return node.type === 'element' ? convertElement(node, assetUrl, isCode) : []
  })
}

function convertElement({ tagName, properties, children }: HastElement, assetUrl: AssetUrl, isCode: boolean): Html[] {
  const text = (name: string): string => String(properties[name] ?? '').trim()
  const number = (name: string, most: number): number | undefined =>
    /^\d{1,9}$/.test(text(name)) ? Math.min(Number(text(name)), most) : undefined
  const classes = text('class').split(/\s+/)
  // HUSTOJ marks Markdown this way.
  if (classes.includes('md') && !isCode) {
    const markdown = textOf(convert(children, assetUrl, true))
    checkLength(markdown.length)
    const { title, body } = parseMarkdown(markdown, assetUrl)
    return title ? [element('h2', [title]), ...body] : body
  }
  if (tagName === 'img') return [image(text('src'), text('alt'), assetUrl)]

  const tag = TAG_OF_CLASS.get(text('class')) ?? RENAMED.get(tagName) ?? tagName
  const content = convert(children, assetUrl, isCode || tag === 'pre' || tag === 'code')
  if (tag === 'a') return [link(text('href'), content, assetUrl)]
  if (tag === 'span' || !isTag(tag)) return content
  const attributes: Attributes = {
    class: tagName === 'center' ? 'center' : undefined,
    start: number('start', 1e9),
    colspan: number('colspan', MAX_SPAN),
    rowspan: number('rowspan', MAX_SPAN),
  }
  return [element(tag === 'p' && content.some(isBlock) ? 'div' : tag, content, attributes)]
}

function withMath(text: string): Html[] {
  const parts: Html[] = []
  let copiedTo = 0
  for (const match of text.matchAll(FORMULA)) {
    const tex = match.slice(1).find(Boolean) ?? ''
    const isDisplay = Object.values(match.groups ?? {}).some(Boolean)
    parts.push(text.slice(copiedTo, match.index), math(tex.replaceAll('\u00a0', ' '), isDisplay))
    copiedTo = match.index + match[0].length
  }
  return [...parts, text.slice(copiedTo)]
}
