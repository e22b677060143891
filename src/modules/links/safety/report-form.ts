import type { FastifyReply, FastifyRequest } from 'fastify'
import { ERRORS, Refusal } from '../../../contracts/errors.ts'
import { MAX_REPORT_NOTE, NewReport, REPORT_REASONS } from '../../../contracts/reports.ts'
import { setRetryAfter } from '../../../platform/http/retry-after.ts'
import type { ModuleDeps } from '../../site/index.ts'
import { html } from '../pages/html.ts'
import { languageOf } from '../pages/language.ts'
import { type Page, sendPage } from '../pages/page.ts'
import type { LinkAddress } from '../tables.ts'
import { nameOf } from './refs.ts'
import { reportLink } from './reporting.ts'

const en = {
  title: 'Report a link',
  question: 'What is wrong with it?',
  phishing: 'Phishing or fraud',
  malware: 'Malware',
  spam: 'Spam',
  abuse: 'Harassment or hate',
  illegal: 'Illegal or abusive content',
  other: 'Something else',
  note: 'Details (optional)',
  privacy: 'Only the admins of this site read reports. The link’s owner does not see them.',
  send: 'Send the report',
  thanks: 'Thank you for your report',
  sent: 'The admins of this site will look at the link.',
  noReason: 'Choose what is wrong.',
  longNote: `Keep the details to ${MAX_REPORT_NOTE} characters.`,
  tooMany: 'Too many reports have come from your network. Try again in an hour.',
}

const ja: typeof en = {
  title: 'リンクを報告',
  question: 'どのような問題がありますか',
  phishing: 'フィッシング・詐欺',
  malware: 'マルウェア',
  spam: 'スパム',
  abuse: '嫌がらせ・差別',
  illegal: '違法または有害な内容',
  other: 'その他',
  note: '詳細（任意）',
  privacy: '報告を読むのはこのサイトの管理者だけです。リンクの所有者には表示されません。',
  send: '報告を送信',
  thanks: 'ご報告ありがとうございます',
  sent: 'このサイトの管理者がリンクを確認します。',
  noReason: '問題の種類を選んでください。',
  longNote: `詳細は ${MAX_REPORT_NOTE} 文字以内で入力してください。`,
  tooMany: 'お使いのネットワークからの報告が多すぎます。1 時間後にもう一度お試しください。',
}

/** It names the short link alone: the target may be behind a password. */
function formPage(texts: typeof en, name: string, { reason = '', note = '' }, error?: string): Page {
  const choices = REPORT_REASONS.map(
    (each) =>
      html`<label><input type="radio" name="reason" value="${each}" required${each === reason && ' checked'}> ${texts[each]}</label>`,
  )
  const body = html`<p class="target"><strong>${name}</strong></p>
${error && html`<p class="error" role="alert">${error}</p>`}
<form method="post">
<fieldset><legend>${texts.question}</legend>${choices}</fieldset>
<label>${texts.note}<textarea name="note" rows="4" maxlength="${MAX_REPORT_NOTE}">${note}</textarea></label>
<p class="foot">${texts.privacy}</p>
<button>${texts.send}</button>
</form>`
  return { title: texts.title, body }
}

/** Answers GET with the form, and POST by taking the report in `request.body`. */
export type ReportForm = (request: FastifyRequest, reply: FastifyReply, link: LinkAddress) => Promise<void>

export function createReportForm(deps: ModuleDeps): ReportForm {
  async function answer(request: FastifyRequest, reply: FastifyReply, link: LinkAddress): Promise<Page> {
    const texts = { en, ja }[languageOf(request)]
    const name = nameOf(link, deps.platform.publicUrl())
    if (request.method !== 'POST') return formPage(texts, name, {})
    const form = new URLSearchParams(request.body as Record<string, string>)
    // A browser counts a line break as one character, and sends two.
    const typed = { reason: form.get('reason') ?? '', note: form.get('note')?.replace(/[\r\0]/g, '') ?? '' }
    const again = (status: number, error: string): Page => ({ ...formPage(texts, name, typed, error), status })
    const { data, error } = NewReport.safeParse(typed)
    if (error)
      return again(ERRORS.invalid_input.status, error.issues[0]?.path[0] === 'note' ? texts.longNote : texts.noReason)
    try {
      await reportLink(deps, { user: undefined, address: request.ip }, [link], data)
      return { title: texts.thanks, body: html`<p>${texts.sent}</p>` }
    } catch (refusal) {
      if (!(refusal instanceof Refusal) || refusal.code !== 'rate_limited') throw refusal
      setRetryAfter(reply, refusal.options.retryAfterMs)
      return again(ERRORS.rate_limited.status, texts.tooMany)
    }
  }

  return async (request, reply, link) => sendPage(request, reply, await answer(request, reply, link))
}
