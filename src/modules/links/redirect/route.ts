import { Refusal } from '../../../contracts/errors.ts'
import { type Api, RESERVED_SEGMENTS } from '../../../platform/http/api.ts'
import { addShortcut } from '../../../platform/http/shortcut.ts'
import type { DomainRoute } from '../domains/index.ts'
import { DEFAULT_DOMAIN } from '../domains/names.ts'
import { refuse, sendOn, sendRedirect } from './answers.ts'
import type { RedirectContext, Visit, VisitRoute } from './context.ts'
import { closureAt, type Decision, isGated } from './decision.ts'
import { approachGate, passGate, showGate } from './gates.ts'
import { resolvePath } from './paths.ts'
import { redirectShortcut } from './shortcut.ts'

const FORM_LIMIT_BYTES = 32 * 1024

async function answer(context: RedirectContext, visit: Visit, link: Decision, isPreview: boolean): Promise<void> {
  const { request, reply } = visit
  const nowMs = context.clock.now()
  const closure = closureAt(link, nowMs)
  if (closure) return refuse(context, visit, closure)
  if (isPreview) return showGate(context, visit, link)
  if (request.method === 'POST') return passGate(context, visit, link)
  if (isGated(link)) return approachGate(context, visit, link)
  sendOn(context, request.raw, reply.hijack().raw, link, nowMs)
}

function domainsOf(route: DomainRoute | undefined): string[] {
  if (!route) return [DEFAULT_DOMAIN]
  return route.isSite ? [route.domain, DEFAULT_DOMAIN] : [route.domain]
}

async function lookUpAndAnswer(context: RedirectContext, visit: Visit): Promise<void> {
  const { request, reply } = visit
  if (context.clock.now() >= context.freshness.trustedUntil) await context.settle()
  const route = context.domains.route(request.host)
  const lookUp = () => resolvePath(context.decisions, domainsOf(route), request.params['*'])
  const found = await context.limitMisses(request.ip, lookUp)
  if (found) {
    const { link, wish } = found
    if (wish !== 'report') return answer(context, visit, link, wish === 'preview')
    return context.reportForm(request, reply, { short_key: link.shortKey, domain: link.domain })
  }
  const elsewhere = route && !route.isSite ? route.notFoundUrl : context.domains.defaultNotFoundUrl()
  if (elsewhere === null) return refuse(context, visit, 'unknown')
  context.outcomes.unknown++
  sendRedirect(reply.hijack().raw, 302, elsewhere)
}

function fail(context: RedirectContext, visit: Visit, error: unknown): void {
  const { request } = visit
  request.log = request.server.log.child({ request_id: request.id })
  if (!(error instanceof Refusal) || error.code === 'unavailable') refuse(context, visit, 'failed', error)
  else if (error.code === 'rate_limited') refuse(context, visit, 'rate_limited', error)
  else void visit.reply.send(error)
}

export function redirectRoutes(server: Api, context: RedirectContext): void {
  addShortcut(server, redirectShortcut(context))

  function handler(request: Visit['request'], reply: Visit['reply']): void {
    const visit = { request, reply }
    lookUpAndAnswer(context, visit).catch((error: unknown) => fail(context, visit, error))
  }

  const shared = { url: '/*', config: { access: 'anonymous', quiet: true }, handler } as const
  // A logger for each request is a large part of a visit's cost. `fail` makes one.
  server.route<VisitRoute>({ ...shared, method: ['GET', 'HEAD'], childLoggerFactory: (logger) => logger })

  // In a scope of its own, so that the API takes no forms: other sites can post them.
  void server.register(async (forms) => {
    forms.removeAllContentTypeParsers()
    forms.addContentTypeParser<string>('application/x-www-form-urlencoded', { parseAs: 'string' }, (_, body, done) =>
      done(null, Object.fromEntries(new URLSearchParams(body))),
    )
    forms.route<VisitRoute>({
      ...shared,
      method: 'POST',
      bodyLimit: FORM_LIMIT_BYTES,
      async onRequest({ params }) {
        const [segment = ''] = params['*'].split('/', 1)
        if (segment === '' || RESERVED_SEGMENTS.includes(segment)) throw new Refusal('not_found')
      },
    })
  })
}
