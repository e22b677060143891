import type { FastifyReply, FastifyRequest } from 'fastify'
import { ERRORS, Refusal } from '../../../contracts/errors.ts'
import { sendProblem } from '../../../platform/http/problem-details.ts'
import { type Html, html } from './html.ts'
import { languageOf } from './language.ts'
import { sendPage, wantsPage } from './page.ts'

/** What a page needs to let its visitor go on. */
export interface Gate {
  /** Where the form is posted: the link, with the visitor's query. */
  action: string
  reportPath: string
  /** The site that the visitor came from, which the form carries on for the statistics. */
  referrer: string
}

const TEXTS = {
  en: {
    preview: 'Where this link leads',
    several: 'It sends each visitor to one of these addresses.',
    caution: 'Continue only if you trust the site.',
    limited: 'This link can be opened a limited number of times',
    limitedAdvice: 'Continuing uses one of them. Until then, its address stays hidden.',
    locked: 'This link needs a password',
    lockedAdvice: 'Enter the password that came with the link. Never enter the password of an account here.',
    password: 'Password',
    missing: 'Enter the password.',
    wrong: 'That is not the password. Capital and small letters differ.',
    go: 'Continue',
    report: 'Report this link',
  },
  ja: {
    preview: 'このリンクの移動先',
    several: '次のいずれかのアドレスに移動します。',
    caution: '信頼できるサイトの場合のみ、先へ進んでください。',
    limited: 'このリンクは開ける回数が限られています',
    limitedAdvice: '先へ進むと 1 回分を使います。それまで移動先は表示されません。',
    locked: 'このリンクにはパスワードが必要です',
    lockedAdvice:
      'リンクと一緒に受け取ったパスワードを入力してください。アカウントのパスワードは入力しないでください。',
    password: 'パスワード',
    missing: 'パスワードを入力してください。',
    wrong: 'パスワードが違います。大文字と小文字は区別されます。',
    go: '先へ進む',
    report: 'このリンクを報告する',
  },
}
type Texts = typeof TEXTS.en

/** Going on is a POST, which no link preview, mail scanner or prefetch sends. */
function form({ action, reportPath, referrer }: Gate, texts: Texts, fields?: Html): Html {
  return html`<form method="post" action="${action}">
<input type="hidden" name="referrer" value="${referrer}">${fields}<button>${texts.go}</button>
</form>
<p class="foot"><a href="${reportPath}" rel="nofollow">${texts.report}</a></p>`
}

/** The host is shown in its ASCII form, in which a look-alike letter cannot hide. */
export function sendPreview(request: FastifyRequest, reply: FastifyReply, gate: Gate, targets: string[]): void {
  const texts = TEXTS[languageOf(request)]
  const shown = targets.map(
    (target) => html`<p class="target" dir="ltr" tabindex="0"><strong>${new URL(target).host}</strong> ${target}</p>`,
  )
  const several = targets.length > 1 && html`<p>${texts.several}</p>`
  const body = html`${several}${shown}<p>${texts.caution}</p>${form(gate, texts)}`
  sendPage(request, reply, { title: texts.preview, body })
}

/** Stands in for the preview of a link with a click limit, whose target is not to be had for free. */
export function sendConfirmation(request: FastifyRequest, reply: FastifyReply, gate: Gate): void {
  const texts = TEXTS[languageOf(request)]
  sendPage(request, reply, { title: texts.limited, body: html`<p>${texts.limitedAdvice}</p>${form(gate, texts)}` })
}

export function askForPassword(
  request: FastifyRequest,
  reply: FastifyReply,
  gate: Gate,
  fault?: 'missing' | 'wrong',
): void {
  if (!wantsPage(request)) {
    const detail = fault === 'wrong' ? TEXTS.en.wrong : 'POST it to this address, in the form field "password"'
    sendProblem(new Refusal('link_password_required', detail), request, reply)
    return
  }
  const texts = TEXTS[languageOf(request)]
  // Not `current-password`, or a browser would offer the visitor's login on this same host.
  const field = html`<label>${texts.password}
<input type="password" name="password" autocomplete="one-time-code" required autofocus${fault && html` aria-invalid="true" aria-describedby="fault"`}>
</label>${fault && html`<p class="error" id="fault" role="alert">${texts[fault]}</p>`}`
  const body = html`<p>${texts.lockedAdvice}</p>${form(gate, texts, field)}`
  sendPage(request, reply, { status: ERRORS.link_password_required.status, title: texts.locked, body })
}
