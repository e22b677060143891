import { Readable } from 'node:stream'
import { IdParams } from '../../../../contracts/common.ts'
import {
  Awards,
  AwardsQuery,
  Readiness,
  Reopening,
  ResultsQuery,
  Reveal,
  RevealQuery,
} from '../../../../contracts/judge/contests/ceremony.ts'
import { Contest } from '../../../../contracts/judge/contests/contests.ts'
import type { Api } from '../../../../platform/http/api.ts'
import type { RateLimit } from '../../../../platform/limits/rate-limits.ts'
import { optionalUser, requireUser } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { requireContest, requireStaff } from '../access.ts'
import { showContest } from '../setup/describe.ts'
import type { ListAwards } from './award-list.ts'
import { finalizeContest, reopenContest, showReadiness, thawContest } from './closing.ts'
import { writeResultsTsv } from './results-tsv.ts'
import { readReveal, writeReveal } from './reveal.ts'

const WATCHING = { access: 'public', allowConfined: true } as const
const STAFF = { access: 'user', allowConfined: true } as const
const params = IdParams

export function resultRoutes(api: Api, judge: JudgeContext, listAwards: ListAwards, readLimit: RateLimit): void {
  api.get(
    '/contests/:id/awards',
    {
      config: WATCHING,
      schema: {
        summary: "Read a contest's medals, first solves and group winners",
        params,
        querystring: AwardsQuery,
        response: { 200: Awards },
      },
    },
    async (request) =>
      listAwards(await requireContest(judge, optionalUser(request), request.params.id), request.query.view),
  )

  api.get(
    '/contests/:id/reveal',
    {
      config: WATCHING,
      schema: {
        summary: 'Read the steps from the frozen scoreboard to the final one. Until the thaw, only for the jury',
        params,
        querystring: RevealQuery,
        response: { 200: Reveal },
      },
    },
    async (request, reply) => {
      const viewer = optionalUser(request)
      const access = await requireContest(judge, viewer, request.params.id)
      await readLimit.consume(viewer?.id ?? request.ip)
      const json = Readable.from(writeReveal(await readReveal(judge, access, request.query)), { objectMode: false })
      // The schema describes what the stream holds.
      return reply.type('application/json; charset=utf-8').send(json as unknown as Reveal)
    },
  )

  api.get(
    '/contests/:id/results.tsv',
    {
      config: { ...STAFF, viewCookie: true },
      schema: { summary: "Download the results in the ICPC's format", params, querystring: ResultsQuery },
    },
    async (request, reply) => {
      const user = requireUser(request)
      const { contest } = await requireStaff(judge, user, request.params.id, 'judge')
      await readLimit.consume(user.id)
      const text = await writeResultsTsv(judge, contest, request.query)
      return reply
        .header('cache-control', 'private, no-store')
        .header('content-disposition', 'attachment; filename="results.tsv"')
        .type('text/tab-separated-values; charset=utf-8')
        .send(text)
    },
  )
}

export function closingRoutes(api: Api, judge: JudgeContext): void {
  const response = { 200: Contest }

  api.get(
    '/contests/:id/readiness',
    {
      config: STAFF,
      schema: { summary: 'Read what stands in the way of finalising', params, response: { 200: Readiness } },
    },
    (request) => showReadiness(judge, requireUser(request), request.params.id),
  )

  api.post(
    '/contests/:id/thaw',
    { config: STAFF, schema: { summary: 'Show everyone the verdicts that the freeze held back', params, response } },
    async (request) => {
      await thawContest(judge, requireUser(request), request.params.id)
      return showContest(judge, requireUser(request), request.params.id)
    },
  )

  api.post(
    '/contests/:id/finalize',
    { config: STAFF, schema: { summary: "Fix a contest's results", params, response } },
    async (request) => {
      await finalizeContest(judge, requireUser(request), request.params.id)
      return showContest(judge, requireUser(request), request.params.id)
    },
  )

  api.post(
    '/contests/:id/reopen',
    {
      config: STAFF,
      schema: { summary: "Let a finalised contest's results change again", params, body: Reopening, response },
    },
    async (request) => {
      await reopenContest(judge, requireUser(request), request.params.id, request.body.reason)
      return showContest(judge, requireUser(request), request.params.id)
    },
  )
}
