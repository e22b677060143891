import { KINDS, kindOf } from '../clicks/buffer.ts'
import { isShare } from '../manage/row.ts'
import { askForPassword, type Gate, sendConfirmation, sendPreview } from '../pages/gate-pages.ts'
import { forwarded, refuse, sendOn, sendRedirect } from './answers.ts'
import type { RedirectContext, Visit } from './context.ts'
import { closureAt, type Decision, isGated } from './decision.ts'
import { possibleTargets } from './destination.ts'
import { withForwardedQuery } from './forward-query.ts'
import { pathOf } from './paths.ts'

function gateOf(link: Decision, { request }: Visit): Gate {
  return {
    action: withForwardedQuery(pathOf(link), request.url),
    reportPath: pathOf(link, 'report'),
    referrer: request.body?.referrer ?? URL.parse(request.headers.referer ?? '')?.origin ?? '',
  }
}

/** Shows as much as may be seen for free: a password and a click limit both hide the target. */
export function showGate({ clicks, outcomes, publicUrl }: RedirectContext, visit: Visit, link: Decision): void {
  const { request, reply } = visit
  const gate = gateOf(link, visit)
  outcomes[link.hasPassword ? 'locked' : 'previewed']++
  if (link.hasPassword) askForPassword(request, reply, gate)
  else if (link.hasClickLimit) sendConfirmation(request, reply, gate)
  else if (isShare(link)) sendPreview(request, reply, gate, [publicUrl() + link.target])
  else {
    const targets = possibleTargets(link, clicks.visitors, request.raw).map((url) => forwarded(link, url, request.raw))
    sendPreview(request, reply, gate, targets)
  }
}

async function letThrough(context: RedirectContext, visit: Visit, link: Decision): Promise<void> {
  if (link.hasClickLimit && !(await context.takeClick(link))) return refuse(context, visit, 'exhausted')
  // It may have expired while the password was checked.
  const nowMs = context.clock.now()
  const closure = closureAt(link, nowMs)
  if (closure) refuse(context, visit, closure)
  else sendOn(context, visit.request.raw, visit.reply.hijack().raw, link, nowMs)
}

/** A chat's link preview or a prefetch would use up a one-time link before its reader came, so they get a page. */
export async function approachGate(context: RedirectContext, visit: Visit, link: Decision): Promise<void> {
  const { raw } = visit.request
  const isPerson = kindOf(raw) === KINDS.visit && !context.clicks.visitors.deviceOf(raw.headers['user-agent']).bot
  if (isPerson && !link.hasPassword && !link.forcesPreview) await letThrough(context, visit, link)
  else showGate(context, visit, link)
}

/** Takes the form of a gate's page. */
export async function passGate(context: RedirectContext, visit: Visit, link: Decision): Promise<void> {
  const { request, reply } = visit
  const gate = gateOf(link, visit)
  if (!isGated(link)) return sendRedirect(reply.hijack().raw, 303, gate.action)
  if (link.hasPassword) {
    const password = request.body?.password
    if (!password || !(await context.checkPassword(link, password, request.ip))) {
      context.outcomes.locked++
      return askForPassword(request, reply, gate, password ? 'wrong' : 'missing')
    }
  }
  // The click came from the site before the page, not from the page.
  request.raw.headers.referer = gate.referrer
  await letThrough(context, visit, link)
}
