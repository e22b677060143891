import { createHash } from 'node:crypto'
import type { FastifyReply, FastifyRequest } from 'fastify'
import { DEFAULT_SITE_NAME } from '../../../contracts/site.ts'
import { type Html, html } from './html.ts'
import { languageOf } from './language.ts'

export interface Page {
  status?: number
  /** Also the heading. */
  title: string
  body: Html
}

const STYLE = `
:root{color-scheme:light dark;--text:#1b2030;--dim:#596275;--page:#f6f7fa;--card:#fff;--line:#d5d9e2;--brand:#3452b4;--bad:#c92a2a}
@media(prefers-color-scheme:dark){:root{--text:#dde1ea;--dim:#a0a8b9;--page:#14171f;--card:#1b1f29;--line:#394052;--brand:#94aaee;--bad:#ff8787}}
*{box-sizing:border-box}
body{margin:0;padding:1rem;min-height:90vh;display:grid;place-items:center;background:var(--page);color:var(--text);font:1rem/1.6 system-ui,"Hiragino Sans","Noto Sans CJK JP",Meiryo,sans-serif}
main{width:100%;max-width:32rem;padding:1.5rem;border:1px solid var(--line);border-radius:.75rem;background:var(--card);overflow-wrap:anywhere}
main>*,form>*{margin:1rem 0 0}
h1{margin:0;font-size:1.375rem;line-height:1.3;word-break:auto-phrase}
p,small{color:var(--dim)}
a{color:var(--brand)}
label,legend{display:block;padding:0;font-weight:600}
fieldset{padding:0;border:0}
fieldset label{margin-top:.375rem;font-weight:400}
input:not([type=radio],[type=checkbox]),select,textarea{display:block;width:100%;margin-top:.25rem;padding:.5rem .75rem;border:1px solid var(--dim);border-radius:.5rem;background:var(--card);color:inherit;font:inherit;font-weight:400}
button,.button{display:inline-block;padding:.5rem 1.25rem;border:0;border-radius:.5rem;background:#3452b4;color:#fff;font:inherit;font-weight:600;text-decoration:none;cursor:pointer}
:focus-visible{outline:2px solid var(--brand);outline-offset:2px}
.error{color:var(--bad)}
.target{max-height:40vh;overflow:auto;padding:.75rem;border-radius:.5rem;background:var(--page);font-size:.875rem}
.target strong{display:block;color:var(--text);font-size:1.125rem}
.site{margin:0 0 .25rem;font-size:.875rem;font-weight:600}
.foot{font-size:.875rem}
`

const STYLE_HASH = createHash('sha256').update(STYLE).digest('base64')

const HEADERS = {
  // No form-action: browsers apply it to every redirect that follows a form, the target's own too.
  'content-security-policy': `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; img-src 'self'; base-uri 'none'; frame-ancestors 'none'`,
  'cache-control': 'no-store',
  'x-robots-tag': 'noindex, nofollow',
  'content-type': 'text/html; charset=utf-8',
}

const onCustomDomain = new WeakSet<FastifyRequest>()

/** A custom domain is its owner's brand, so its pages do not name the site. */
export function leaveSiteUnnamed(request: FastifyRequest): void {
  onCustomDomain.add(request)
}

export function wantsPage(request: FastifyRequest): boolean {
  return request.headers.accept?.includes('text/html') ?? false
}

/** A visitor's page. It has no script and loads nothing, so it works on any domain. It is never cached. */
export function sendPage(request: FastifyRequest, reply: FastifyReply, { status = 200, title, body }: Page): void {
  const site = request.server.siteName?.()
  const isNamed = site !== undefined && site !== DEFAULT_SITE_NAME && !onCustomDomain.has(request)
  const { markup } = html`<!doctype html>
<html lang="${languageOf(request)}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<title>${isNamed ? `${title} · ${site}` : title}</title>
<style>${{ markup: STYLE }}</style>
<main>${isNamed ? html`<p class="site">${site}</p>` : ''}<h1>${title}</h1>${body}</main>
</html>
`
  void reply.code(status).headers(HEADERS).send(markup)
}
