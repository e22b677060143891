import markdownIt from 'markdown-it'
import cjkEmphasisPlugin from 'markdown-it-cjk-friendly'

/** Another site, a mail address, or a path of this site. */
const LINK_TARGET = /^(https?:\/\/|mailto:|\/(?![/\\]))/i

// Raw HTML stays text, and an image becomes a link, since pages load nothing from elsewhere.
const parser = markdownIt({ html: false, breaks: true, linkify: true }).use(cjkEmphasisPlugin).disable('image')
parser.validateLink = (target) => LINK_TARGET.test(target)

/** HTML that is safe to put in a page, below the announcement's own h2. */
export function renderAnnouncement(text: string): string {
  const tokens = parser.parse(text, {})
  for (const token of tokens) {
    if (token.type.startsWith('heading_')) token.tag = 'h3'
    // A cell's alignment is a style attribute, which the content security policy refuses.
    if (token.tag === 'th' || token.tag === 'td') token.attrs = null
    // What may scroll sideways must be within the keyboard's reach.
    if (token.type === 'table_open') token.attrSet('tabindex', '0')
  }
  return parser.renderer.render(tokens, parser.options, {})
}
