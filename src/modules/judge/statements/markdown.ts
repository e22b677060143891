import markdownIt, { type StateBlock, type Token } from 'markdown-it'
import cjkEmphasisPlugin from 'markdown-it-cjk-friendly'
import footnotePlugin from 'markdown-it-footnote'
import { type Element, element, type Html, isTag, math, type Tag, textOf } from './html.ts'
import { checkDepth, checkParts } from './limits.ts'
import { mathPlugin } from './markdown-math.ts'
import { tablePlugin } from './markdown-table.ts'
import { type AssetUrl, image, link } from './references.ts'

// Only its tokens are used: raw HTML is recognised so that comments can be dropped, and is never copied out.
const parser = markdownIt({ html: true })
  .use(mathPlugin)
  .use(tablePlugin)
  .use(cjkEmphasisPlugin)
  .use(footnotePlugin)
  .disable('footnote_inline')
parser.block.State = class extends parser.block.State {
  override push(...token: Parameters<StateBlock['push']>): Token {
    checkParts(this.tokens.length)
    return super.push(...token)
  }
}

const RAW_STYLES = new Map<string, Tag>([
  ...(['code', 'em', 'kbd', 's', 'small', 'strong', 'sub', 'sup', 'u'] as const).map((tag) => [tag, tag] as const),
  ['b', 'strong'],
  ['i', 'em'],
  ['var', 'em'],
  ['tt', 'code'],
  ['del', 's'],
])
const RAW_LAYOUT = new Set(['center', 'div', 'p', 'span', 'font', 'figure', 'figcaption', 'details', 'summary'])
/** The page shows the samples itself, after the statement. */
const SAMPLE_MARKS = /\{\{(nextsample|remainingsamples)\}\}/g

/** A lone top heading at the start is the title. Given the problem's `titles`, it must be one of them, or it stays. */
export function parseMarkdown(
  source: string,
  assetUrl: AssetUrl,
  titles?: string[],
): { title: string | null; body: Html[] } {
  const tokens = parser.parse(source, {})
  const isTopHeading = (token: Token | undefined): boolean => token?.type === 'heading_open' && token.tag === 'h1'
  const hasTitle = isTopHeading(tokens[0]) && tokens.filter(isTopHeading).length === 1
  const heading = hasTitle ? textOf(convert(tokens.slice(0, 3), assetUrl, 0)) : null
  const title = heading !== null && titles?.includes(heading.trim()) === false ? null : heading
  if (title !== null) tokens.splice(0, 3)
  renumberHeadings(tokens)
  return { title, body: convert(tokens, assetUrl, 0) }
}

/** The page's own heading is the h1, so the statement's highest level becomes h2. */
function renumberHeadings(tokens: Token[]): void {
  const headings = tokens.filter((token) => token.type === 'heading_open')
  const levels = [...new Set(headings.map((heading) => heading.tag))].sort()
  for (const heading of headings) heading.tag = `h${Math.min(2 + levels.indexOf(heading.tag), 4)}`
}

function convert(tokens: Token[], assetUrl: AssetUrl, depth: number): Html[] {
  const root = element('div')
  const open: { node: Element; rawName?: string }[] = []
  const append = (node: Html): void => void (open.at(-1)?.node ?? root).children.push(node)
  const enter = (node: Element, rawName?: string): void => {
    append(node)
    checkDepth(depth + open.push({ node, rawName }))
  }

  for (const token of tokens) {
    if (token.hidden) continue
    if (token.nesting === 1) enter(container(token, assetUrl))
    else if (token.nesting === -1)
      open.length = Math.max(
        0,
        open.findLastIndex(({ rawName }) => !rawName),
      )
    else if (token.type === 'html_inline') {
      const [, slash, written = ''] = /^<(\/?)([a-z\d]+)/i.exec(token.content) ?? []
      const name = written.toLowerCase()
      const style = RAW_STYLES.get(name)
      if (!style) append(rawLeaf(name, token.content, assetUrl))
      else if (!slash) enter(element(style), name)
      else if (open.at(-1)?.rawName === name) open.pop()
    } else for (const node of leaf(token, assetUrl, depth + open.length + 1)) append(node)
  }
  return root.children
}

function container(token: Token, assetUrl: AssetUrl): Element {
  const attribute = (name: string): string => String(token.attrGet(name) ?? '')
  switch (token.type) {
    case 'link_open':
      return link(attribute('href'), [], assetUrl)
    case 'footnote_block_open':
      return element('ol', [], { class: 'footnotes' })
    case 'footnote_open':
      return element('li')
    case 'ordered_list_open':
      return element('ol', [], attribute('start') ? { start: Number(attribute('start')) } : {})
  }
  const node = element(isTag(token.tag) ? token.tag : 'span')
  if (attribute('style') === 'text-align:center') node.attributes.class = 'align-center'
  if (attribute('style') === 'text-align:right') node.attributes.class = 'align-right'
  return node
}

function leaf(token: Token, assetUrl: AssetUrl, depth: number): Html[] {
  const children = (): Html[] => convert(token.children ?? [], assetUrl, depth)
  switch (token.type) {
    case 'inline':
      return children()
    case 'image':
      return [image(String(token.attrGet('src') ?? ''), textOf(children()), assetUrl)]
    case 'html_block': {
      const visible = token.content.replace(/<!--[\s\S]*?(-->|$)/g, '').trim()
      return visible ? [element('p', convert(parser.parseInline(visible, {}), assetUrl, depth))] : []
    }
    case 'math':
      return [math(token.content, token.markup === '$$')]
    case 'fence':
    case 'code_block':
      if (token.info.trim() === 'math') return [element('p', [math(token.content, true)])]
      return [element('pre', [element('code', [token.content])])]
    case 'code_inline':
      return [element('code', [token.content])]
    case 'softbreak':
      return ['\n']
    case 'hardbreak':
      return [element('br')]
    case 'hr':
      return [element('hr')]
    case 'footnote_ref':
      return [element('sup', [String(Number(token.meta?.id) + 1)])]
    default:
      return [token.content.replace(SAMPLE_MARKS, '')]
  }
}

/** A tag that is not known stays visible, as `<name>` does in a description of the input. */
function rawLeaf(name: string, source: string, assetUrl: AssetUrl): Html {
  if (source.startsWith('<!--') || RAW_LAYOUT.has(name)) return ''
  if (name === 'br') return element('br')
  if (name !== 'img') return source
  const attribute = (pattern: RegExp): string => pattern.exec(source)?.slice(1).join('') ?? ''
  const alt = attribute(/\salt=(?:"([^"]*)"|'([^']*)'|([^\s>]*))/i)
  return image(attribute(/\ssrc=(?:"([^"]*)"|'([^']*)'|([^\s>]*))/i), alt, assetUrl)
}
