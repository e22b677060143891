import { createHash } from 'node:crypto'
import type { FastifyReply, FastifyRequest } from 'fastify'
import { ERRORS, Refusal } from '../../../contracts/errors.ts'
import { sendProblem } from '../../../platform/http/problem-details.ts'

/** A visitor is not told whether a link was disabled or deleted. */
export type DeadEnd = 'unknown' | 'expired' | 'withdrawn'

const TEXTS = {
  en: {
    unknown: ['This link does not exist', 'Check the address for a typing slip. Capital and small letters differ.'],
    expired: ['This link has expired', 'Ask whoever gave it to you for a new one.'],
    withdrawn: ['This link has been withdrawn', 'Ask whoever gave it to you for a new one.'],
  },
  ja: {
    unknown: ['このリンクは存在しません', 'URL に誤りがないか確認してください。大文字と小文字は区別されます。'],
    expired: ['このリンクは期限切れです', 'リンクを共有した方に、新しいリンクをお問い合わせください。'],
    withdrawn: ['このリンクは無効になりました', 'リンクを共有した方に、新しいリンクをお問い合わせください。'],
  },
} as const satisfies Record<string, Record<DeadEnd, [string, string]>>
type Language = keyof typeof TEXTS

const STYLE = [
  ':root{color-scheme:light dark;--text:#1b2030;--dim:#596275;--page:#f6f7fa}',
  '@media(prefers-color-scheme:dark){:root{--text:#dde1ea;--dim:#a0a8b9;--page:#14171f}}',
  'body{margin:0;min-height:90vh;display:grid;place-items:center;background:var(--page);color:var(--text);',
  'font:1rem/1.6 system-ui,"Hiragino Sans","Noto Sans CJK JP",Meiryo,sans-serif;text-align:center}',
  'main{max-width:32rem;padding:1.5rem;text-wrap:balance;word-break:auto-phrase}',
  'h1{margin:.25rem 0 .5rem;font-size:1.5rem;line-height:1.3}p{margin:0;color:var(--dim)}',
].join('')

const STYLE_HASH = createHash('sha256').update(STYLE).digest('base64')
const POLICY = `default-src 'none'; style-src 'sha256-${STYLE_HASH}'; img-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'`

/** Whichever of the two the reader ranks higher. */
function languageFor(acceptLanguage = ''): Language {
  let best = { language: 'en' as Language, weight: 0 }
  for (const entry of acceptLanguage.split(',', 50)) {
    const [range = '', parameter = ''] = entry.toLowerCase().split(';')
    const language = range.trim().split('-')[0]
    const weight = Number(parameter.split('=')[1] ?? 1)
    if ((language === 'en' || language === 'ja') && weight > best.weight) best = { language, weight }
  }
  return best.language
}

/** It holds nothing from the request. */
function pageFor(reason: DeadEnd, status: number, language: Language): string {
  const [title, advice] = TEXTS[language][reason]
  return `<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1">
<title>${title}</title>
<style>${STYLE}</style>
<main><p>${status}</p><h1>${title}</h1><p>${advice}</p></main>
</html>
`
}

/** A page for a browser, and problem details for anything else. Neither may be cached: the link may come to life. */
export function sendDeadEnd(request: FastifyRequest, reply: FastifyReply, reason: DeadEnd): void {
  const code = reason === 'unknown' ? 'link_not_found' : 'link_gone'
  const { status } = ERRORS[code]
  if (request.headers.accept?.includes('text/html')) {
    void reply
      .code(status)
      .headers({ 'content-security-policy': POLICY, 'cache-control': 'no-store' })
      .type('text/html; charset=utf-8')
      .send(pageFor(reason, status, languageFor(request.headers['accept-language'])))
  } else sendProblem(new Refusal(code, TEXTS.en[reason][0]), request, reply)
}
