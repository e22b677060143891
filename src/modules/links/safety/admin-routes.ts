import type { FastifyReply } from 'fastify'
import { IdParams, NoContent, PageQuery, pageOf } from '../../../contracts/common.ts'
import {
  BlockedHost,
  HostParams,
  InspectedLink,
  InspectQuery,
  RefParams,
  SafetyOverview,
} from '../../../contracts/links/safety.ts'
import { Grounds } from '../../../contracts/reports.ts'
import type { Api } from '../../../platform/http/api.ts'
import { requireUser } from '../../accounts/index.ts'
import type { Safety } from './context.ts'
import { blockHost, listBlockedHosts, rescanNow, sweepAccount, unblockHost } from './sweeps/orders.ts'
import { listSweeps } from './sweeps/sweeps.ts'
import { restoreLink, takeDownLink } from './take-downs/by-admin.ts'
import { inspectLinks } from './take-downs/inspect.ts'

const BASE = '/admin/link-safety'

async function describeSafety(safety: Safety): Promise<SafetyOverview> {
  const { screening } = safety.links
  await screening.ready()
  return { ...screening.describe(), rescan_hours: safety.settings.rescanHours, sweeps: await listSweeps(safety) }
}

async function done(reply: FastifyReply, work: Promise<void>): Promise<null> {
  await work
  reply.code(204)
  return null
}

export function adminRoutes(api: Api, safety: Safety): void {
  const config = { access: 'admin' } as const
  const response = { 204: NoContent }

  api.get(
    BASE,
    { config, schema: { summary: 'The state of the checks and of the sweeps', response: { 200: SafetyOverview } } },
    () => describeSafety(safety),
  )

  api.post(
    `${BASE}/rescan`,
    { config, schema: { summary: 'Start a re-scan of all links', response } },
    (request, reply) => done(reply, rescanNow(safety, requireUser(request))),
  )

  api.get(
    `${BASE}/links`,
    {
      config,
      schema: {
        summary: "Look up anyone's link, or list those that are taken down",
        querystring: InspectQuery,
        response: { 200: pageOf(InspectedLink) },
      },
    },
    (request) => inspectLinks(safety, request.query),
  )

  api.put(
    `${BASE}/links/:ref/take-down`,
    { config, schema: { summary: 'Take a link down', params: RefParams, body: Grounds, response } },
    (request, reply) =>
      done(
        reply,
        safety.db.transaction((tx) =>
          takeDownLink(safety, tx, request.params.ref, requireUser(request), request.body.reason),
        ),
      ),
  )

  api.delete(
    `${BASE}/links/:ref/take-down`,
    { config, schema: { summary: 'Restore a link', params: RefParams, response } },
    (request, reply) => done(reply, restoreLink(safety, request.params.ref, requireUser(request))),
  )

  api.put(
    `${BASE}/accounts/:id/take-down`,
    {
      config,
      schema: { summary: 'Start taking down all links of an account', params: IdParams, body: Grounds, response },
    },
    (request, reply) =>
      done(reply, sweepAccount(safety, requireUser(request), request.params.id, 'take_down', request.body.reason)),
  )

  api.delete(
    `${BASE}/accounts/:id/take-down`,
    {
      config,
      schema: {
        summary: 'Start restoring the links that were taken down with their account',
        params: IdParams,
        response,
      },
    },
    (request, reply) => done(reply, sweepAccount(safety, requireUser(request), request.params.id, 'restore')),
  )

  api.get(
    `${BASE}/hosts`,
    {
      config,
      schema: {
        summary: 'List the hosts that admins have blocked',
        querystring: PageQuery,
        response: { 200: pageOf(BlockedHost) },
      },
    },
    (request) => listBlockedHosts(safety, request.query),
  )

  api.put(
    `${BASE}/hosts/:host`,
    {
      config,
      schema: {
        summary: 'Block a host, and start taking down the links to it',
        params: HostParams,
        body: Grounds,
        response,
      },
    },
    (request, reply) => done(reply, blockHost(safety, requireUser(request), request.params.host, request.body.reason)),
  )

  api.delete(
    `${BASE}/hosts/:host`,
    {
      config,
      schema: {
        summary: 'Unblock a host, and start restoring the links that its block took down',
        params: HostParams,
        response,
      },
    },
    (request, reply) => done(reply, unblockHost(safety, requireUser(request), request.params.host)),
  )
}
