import { Readable } from 'node:stream'
import type { FastifyReply, FastifyRequest } from 'fastify'
import { z } from 'zod'
import { Id, IdParams, toTime } from '../../../../contracts/common.ts'
import { Refusal } from '../../../../contracts/errors.ts'
import {
  CLICS_COLLECTIONS,
  CLICS_VERSION,
  ClicsAccess,
  ClicsAccount,
  type ClicsCollection,
  ClicsContest,
  ClicsError,
  ClicsInfo,
  ClicsQuery,
  ClicsScoreboard,
  ClicsScoreboardQuery,
  ClicsState,
} from '../../../../contracts/judge/contests/clics-api.ts'
import { MINUTE_MS } from '../../../../platform/clock.ts'
import type { Api } from '../../../../platform/http/api.ts'
import type { RateLimitRule } from '../../../../platform/limits/rate-limits.ts'
import { VERSION } from '../../../../platform/package.ts'
import { optionalUser } from '../../../accounts/index.ts'
import type { ModuleDeps } from '../../../site/index.ts'
import { acceptBasic, CLICS_ROUTE, callerKey, lookAgain, sendClicsError } from './caller.ts'
import { eventFeedRoute } from './feed/route.ts'
import { readOwnAccount } from './objects/account.ts'
import { COLLECTIONS } from './objects/collections.ts'
import { toContest, toState } from './objects/configuration.ts'
import { listContests } from './objects/contests.ts'
import { readScoreRows } from './objects/scoreboard.ts'
import { zipSource } from './objects/source.ts'
import { toRelativeTime } from './times.ts'
import { type Clics, requireView, showsTheSame, type View } from './view.ts'

type Request = FastifyRequest<{ Params: { id: string }; Querystring: ClicsQuery }>

/** The standard has no paging, so one answer can cost a whole contest. */
const READ_RATE: RateLimitRule = {
  name: 'clics-reads',
  allowed: 600,
  windowMs: MINUTE_MS,
  message: 'Too many requests to the Contest API. Follow its event feed instead',
}

const INFO = {
  version: CLICS_VERSION,
  version_url: `https://ccs-specs.icpc.io/${CLICS_VERSION}/contest_api`,
  provider: { name: 'Tokiba', version: VERSION },
} as const

const ACCESS = {
  capabilities: [],
  endpoints: Object.entries({ contest: ClicsContest, state: ClicsState, ...CLICS_COLLECTIONS })
    .map(([type, { shape }]) => ({ type, properties: Object.keys(shape) }))
    .concat(
      { type: 'scoreboard', properties: Object.keys(ClicsScoreboard.shape) },
      { type: 'event-feed', properties: ['type', 'id', 'data', 'token'] },
    ),
}

const ObjectParams = IdParams.extend({ object_id: Id })
const config = CLICS_ROUTE

/** Give it a scope of its own under /clics: it has its own credentials and errors. */
export function clicsRoutes(api: Api, clics: Clics, deps: ModuleDeps): void {
  const reads = deps.platform.rateLimit(READ_RATE)
  api.setErrorHandler(sendClicsError)
  api.addHook('onRoute', ({ schema }) => {
    if (schema) schema.response = { ...(schema.response as object), '4xx': ClicsError }
  })
  api.addHook('preParsing', async (request) => {
    await acceptBasic(deps, request)
    await reads.consume(callerKey(request))
  })

  const viewOf = (request: Request): Promise<View> =>
    requireView(clics, optionalUser(request), request.params.id, request.query)

  /** Sends a JSON array slice by slice, and breaks off if the caller's rights change meanwhile. */
  function sendArray(
    { request, reply, view }: { request: Request; reply: FastifyReply; view: View },
    slices: AsyncIterable<object[]>,
    [before, after] = ['', ''],
  ): FastifyReply {
    const look = lookAgain(clics, deps, request, view, request.query)
    async function* text(): AsyncGenerator<string> {
      let opening = `${before}[`
      for await (const slice of slices) {
        if (slice.length === 0) continue
        const now = await look()
        if (!now || !showsTheSame(view, now)) throw new Refusal('unavailable', 'The contest has changed. Ask again')
        yield opening + JSON.stringify(slice).slice(1, -1)
        opening = ','
      }
      yield `${opening === ',' ? '' : opening}]${after}`
    }
    return reply.type('application/json; charset=utf-8').send(Readable.from(text(), { objectMode: false }))
  }

  function single<Answer extends z.ZodType>(
    path: string,
    subject: string,
    answer: Answer,
    read: (view: View) => z.infer<Answer> | Promise<z.infer<Answer>>,
  ): void {
    const schema = { summary: `Contest API: ${subject}`, params: IdParams, querystring: ClicsQuery }
    const response: Record<number, z.ZodType> = { 200: answer }
    api.get(`/contests/:id${path}`, { config, schema: { ...schema, response } }, async (request) =>
      read(await viewOf(request)),
    )
  }

  function collection(type: ClicsCollection): void {
    const object = CLICS_COLLECTIONS[type]
    const filters = Object.keys(object.shape).filter((name) => name.endsWith('_id'))
    const filter = z.string().max(100).optional().describe('Empty for null')
    const querystring = ClicsQuery.extend(Object.fromEntries(filters.map((name) => [name, filter])) as object)
    const listing = { summary: `Contest API: all ${type}`, params: IdParams, response: { 200: z.array(object) } }
    api.get(`/contests/:id/${type}`, { config, schema: { ...listing, querystring } }, async (request, reply) => {
      const view = await viewOf(request)
      const wanted = Object.entries(request.query).filter(([name]) => filters.includes(name))
      async function* matches(): AsyncGenerator<object[]> {
        for await (const slice of COLLECTIONS[type].all(clics, view)) {
          yield slice.filter((each) => wanted.every(([name, value]) => (Reflect.get(each, name) ?? '') === value))
        }
      }
      return sendArray({ request, reply, view }, matches())
    })

    const response: Record<number, z.ZodType> = { 200: object }
    const one = { summary: `Contest API: one of the ${type}`, params: ObjectParams, querystring: ClicsQuery, response }
    api.get(`/contests/:id/${type}/:object_id`, { config, schema: one }, async (request) => {
      const found = await COLLECTIONS[type].find(clics, await viewOf(request), request.params.object_id)
      if (!found) throw new Refusal('not_found', `There is none with this id among the ${type}`)
      return found
    })
  }

  api.get('/', { config, schema: { summary: 'Contest API: its version', response: { 200: ClicsInfo } } }, () => INFO)
  api.get(
    '/contests',
    { config, schema: { summary: 'Contest API: the latest contests', response: { 200: z.array(ClicsContest) } } },
    (request) => listContests(clics, optionalUser(request)),
  )
  single('', 'a contest', ClicsContest, ({ contest }) => toContest(contest))
  single('/access', 'what it offers', ClicsAccess, () => ACCESS)
  single('/account', 'your own account', ClicsAccount, (view) => readOwnAccount(clics, view))
  single('/state', "a contest's state", ClicsState, toState)
  for (const type of Object.keys(CLICS_COLLECTIONS)) collection(type as ClicsCollection)
  eventFeedRoute(api, clics, deps)
  // Short links would take a path that has no route.
  api.get('/*', { config, schema: { hide: true } }, () => Promise.reject(new Refusal('not_found', 'No such endpoint')))

  api.get(
    '/contests/:id/scoreboard',
    {
      config,
      schema: {
        summary: 'Contest API: the scoreboard',
        params: IdParams,
        querystring: ClicsScoreboardQuery,
        response: { 200: ClicsScoreboard },
      },
    },
    async (request, reply) => {
      const view = await viewOf(request)
      const rows = await readScoreRows(clics, view, request.query.group_id)
      const { nowMs } = view.access
      const head = {
        time: toTime(nowMs),
        contest_time: toRelativeTime(nowMs - view.contest.starts_at),
        state: toState(view),
      }
      return sendArray({ request, reply, view }, rows, [`${JSON.stringify(head).slice(0, -1)},"rows":`, '}'])
    },
  )

  api.get(
    '/contests/:id/submissions/:object_id/files',
    {
      config,
      schema: {
        summary: "Contest API: a submission's source, for the jury",
        params: ObjectParams,
        querystring: ClicsQuery,
        response: { 200: { content: { 'application/zip': { schema: z.unknown() } } } },
      },
    },
    async (request, reply) => {
      const zip = await zipSource(clics, await viewOf(request), request.params.object_id)
      return reply.type('application/zip').header('content-disposition', 'attachment; filename="files.zip"').send(zip)
    },
  )
}
