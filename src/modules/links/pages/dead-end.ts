import type { FastifyReply, FastifyRequest } from 'fastify'
import { ERRORS, type ErrorCode, Refusal } from '../../../contracts/errors.ts'
import { sendProblem } from '../../../platform/http/problem-details.ts'
import { setRetryAfter } from '../../../platform/http/retry-after.ts'
import { OUTAGE_RETRY_MS, Outage } from '../../../platform/outage.ts'
import type { Closure } from '../redirect/decision.ts'
import { html } from './html.ts'
import { type Language, languageOf } from './language.ts'
import { sendPage, wantsPage } from './page.ts'

export type DeadEnd = Closure | 'unknown' | 'rate_limited' | 'failed'

const CODES: Record<DeadEnd, ErrorCode> = {
  unknown: 'link_not_found',
  // Not 410, which tells crawlers and caches that it will never work.
  scheduled: 'link_not_found',
  expired: 'link_gone',
  exhausted: 'link_gone',
  withdrawn: 'link_gone',
  taken_down: 'link_gone',
  rate_limited: 'rate_limited',
  failed: 'unavailable',
}

const ASK_AGAIN = {
  en: 'Ask whoever gave it to you for a new one.',
  ja: 'リンクを共有した方に、新しいリンクをお問い合わせください。',
}

const TEXTS: Record<Language, Record<DeadEnd, [title: string, advice: string]>> = {
  en: {
    unknown: ['This link does not exist', 'Check the address for a typing slip. Capital and small letters differ.'],
    scheduled: ['This link is not open yet', 'It will work from the time that its owner has set. Come back then.'],
    expired: ['This link has expired', ASK_AGAIN.en],
    exhausted: ['This link has been used up', `It could be opened only a set number of times. ${ASK_AGAIN.en}`],
    withdrawn: ['This link has been withdrawn', ASK_AGAIN.en],
    taken_down: [
      'This link has been taken down',
      'It may be harmful, or against the rules of this service. Be wary of the message that brought you here.',
    ],
    rate_limited: ['Too many tries', 'Too many wrong tries came from your network. Wait a little, then try again.'],
    failed: ['This link cannot be opened right now', 'The fault is ours. Try again in a moment.'],
  },
  ja: {
    unknown: ['このリンクは存在しません', 'URL に誤りがないか確認してください。大文字と小文字は区別されます。'],
    scheduled: ['このリンクはまだ公開されていません', '公開の時刻になってから、もう一度開いてください。'],
    expired: ['このリンクは期限切れです', ASK_AGAIN.ja],
    exhausted: ['このリンクは利用回数の上限に達しました', ASK_AGAIN.ja],
    withdrawn: ['このリンクは無効になりました', ASK_AGAIN.ja],
    taken_down: [
      'このリンクは停止されました',
      '有害な内容を含むか、規約に違反しているおそれがあります。このリンクを案内したメッセージにもご注意ください。',
    ],
    rate_limited: [
      '試行回数が多すぎます',
      'お使いのネットワークから誤った入力が続きました。しばらく待ってからお試しください。',
    ],
    failed: ['現在このリンクを開けません', 'サーバーで問題が起きています。少し待ってからお試しください。'],
  },
}

/** A page for a browser, and problem details for anything else. Neither may be cached: the link may come to life. */
export function sendDeadEnd(request: FastifyRequest, reply: FastifyReply, reason: DeadEnd, cause?: unknown): void {
  if (wantsPage(request)) {
    const [title, advice] = TEXTS[languageOf(request)][reason]
    // An outage is logged once where it is found, not for each visitor.
    if (reason === 'failed' && !(cause instanceof Outage)) request.log.error({ err: cause }, 'request failed')
    if (cause instanceof Refusal) setRetryAfter(reply, cause.options.retryAfterMs)
    if (cause instanceof Outage) setRetryAfter(reply, OUTAGE_RETRY_MS)
    sendPage(request, reply, { status: ERRORS[CODES[reason]].status, title, body: html`<p>${advice}</p>` })
  } else sendProblem(cause ?? new Refusal(CODES[reason], TEXTS.en[reason][0]), request, reply)
}
