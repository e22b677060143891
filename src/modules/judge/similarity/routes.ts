import type { FastifyRequest } from 'fastify'
import { IdParams, pageOf } from '../../../contracts/common.ts'
import {
  PairParams,
  PairQuery,
  Similarity,
  SimilarPair,
  SimilarPairDetail,
  TemplateParams,
  Templates,
} from '../../../contracts/judge/similarity.ts'
import type { Api } from '../../../platform/http/api.ts'
import type { RateLimit } from '../../../platform/limits/rate-limits.ts'
import { requireUser } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import type { Matcher } from './checking.ts'
import { setTemplates, showSimilarity, showTemplates, startCheck } from './checks.ts'
import { listPairs, showPair } from './pairs.ts'
import { requireSubject, type Subject } from './subjects.ts'
import type { SubjectKind } from './tables.ts'

const PLACES = {
  assignment: { path: '/assignments/:id/similarity', whose: "an assignment's", allowConfined: false },
  // A jury may work from the contest's own accounts.
  contest: { path: '/contests/:id/jury/similarity', whose: "a contest's", allowConfined: true },
}

export function similarityRoutes(
  api: Api,
  judge: JudgeContext,
  kind: SubjectKind,
  { matcher, startLimit }: { matcher: Matcher; startLimit: RateLimit },
): void {
  const { path, whose, allowConfined } = PLACES[kind]
  const config = { access: 'user', allowConfined } as const
  const subjectOf = (request: FastifyRequest, id: string): Promise<Subject> =>
    requireSubject(judge, requireUser(request), kind, id)

  api.get(
    path,
    {
      config,
      schema: {
        summary: `Read ${whose} latest similarity check and its progress`,
        params: IdParams,
        response: { 200: Similarity },
      },
    },
    async (request) => showSimilarity(judge, await subjectOf(request, request.params.id)),
  )

  api.post(
    path,
    {
      config,
      schema: {
        summary: `Look for similar pairs among ${whose} submissions`,
        description: 'It runs in the background and replaces the last check. It changes no verdict and no mark.',
        params: IdParams,
        response: { 202: Similarity },
      },
    },
    async (request, reply) => {
      const subject = await subjectOf(request, request.params.id)
      await startLimit.consume(subject.viewer.id)
      await startCheck(judge, subject)
      return reply.code(202).send(await showSimilarity(judge, subject))
    },
  )

  api.get(
    `${path}/pairs`,
    {
      config,
      schema: {
        summary: `List ${whose} similar pairs, the most similar first`,
        params: IdParams,
        querystring: PairQuery,
        response: { 200: pageOf(SimilarPair) },
      },
    },
    async (request) => listPairs(judge, await subjectOf(request, request.params.id), request.query),
  )

  api.get(
    `${path}/pairs/:pair_id`,
    {
      config,
      schema: {
        summary: `Read one of ${whose} similar pairs, with both sources and their matches`,
        params: PairParams,
        response: { 200: SimilarPairDetail },
      },
    },
    async (request) => showPair(judge, matcher, await subjectOf(request, request.params.id), request.params.pair_id),
  )

  const ofTemplates = { params: TemplateParams, response: { 200: Templates } }

  api.get(
    `${path}/templates/:problem_id`,
    { config, schema: { summary: `Read the templates of ${whose} problem`, ...ofTemplates } },
    async (request) => showTemplates(judge, await subjectOf(request, request.params.id), request.params.problem_id),
  )

  api.put(
    `${path}/templates/:problem_id`,
    {
      config,
      schema: { summary: `Set the templates of ${whose} problem, for the next check`, body: Templates, ...ofTemplates },
    },
    async (request) =>
      setTemplates(judge, await subjectOf(request, request.params.id), request.params.problem_id, request.body),
  )
}
