import { IdParams, NoContent, pageOf } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import {
  Approval,
  CertificateQuery,
  ColleagueParams,
  DefaultDomain,
  Domain,
  DomainChange,
  DomainRemoval,
  DomainSearch,
  NewDomain,
} from '../../../contracts/links/domains.ts'
import type { Api } from '../../../platform/http/api.ts'
import { requireUser } from '../../accounts/index.ts'
import { callerOf } from '../manage/access.ts'
import type { DomainsContext } from './context.ts'
import { setDefaultFallback, setFallbacks } from './fallbacks.ts'
import { addDomain, removeDomain, verifyByAdmin, verifyByDns } from './manage.ts'
import { listDomains } from './read.ts'
import { addColleague, removeColleague } from './sharing.ts'
import { readRouting } from './store.ts'

const LIST = { querystring: DomainSearch, response: { 200: pageOf(Domain) } }
const ONE = { params: IdParams, response: { 200: Domain } }
const DONE = { response: { 204: NoContent } }

export function domainRoutes(api: Api, domains: DomainsContext): void {
  const config = { access: 'user' } as const

  api.get(
    '/link-domains',
    { config, schema: { summary: 'List the domains that you own or share', ...LIST } },
    (request) => listDomains(domains, requireUser(request), 'own', request.query),
  )

  api.post(
    '/link-domains',
    { config, schema: { summary: 'Add a domain, unverified', body: NewDomain, response: { 201: Domain } } },
    async (request, reply) => reply.code(201).send(await addDomain(domains, callerOf(request), request.body.host)),
  )

  api.post(
    '/link-domains/:id/verify',
    { config, schema: { summary: 'Verify a domain by its TXT record', ...ONE } },
    (request) => verifyByDns(domains, callerOf(request), request.params.id),
  )

  api.patch(
    '/link-domains/:id',
    { config, schema: { summary: "Set where a domain's root and unknown keys lead", ...ONE, body: DomainChange } },
    (request) => setFallbacks(domains, callerOf(request), request.params.id, request.body),
  )

  api.delete(
    '/link-domains/:id',
    { config, schema: { summary: 'Remove a domain', params: IdParams, querystring: DomainRemoval, ...DONE } },
    async (request, reply) => {
      await removeDomain(domains, requireUser(request), request.params.id, request.query.with_links)
      return reply.code(204).send(null)
    },
  )

  api.put(
    '/link-domains/:id/colleagues/:username',
    { config, schema: { summary: "Share a domain's links with a colleague", ...ONE, params: ColleagueParams } },
    (request) => addColleague(domains, requireUser(request), request.params.id, request.params.username),
  )

  api.delete(
    '/link-domains/:id/colleagues/:username',
    { config, schema: { summary: 'Remove a colleague from a domain, or leave it', params: ColleagueParams, ...DONE } },
    async (request, reply) => {
      await removeColleague(domains, requireUser(request), request.params.id, request.params.username)
      return reply.code(204).send(null)
    },
  )

  api.get(
    '/link-domains/ask',
    {
      config: { access: 'anonymous', quiet: true },
      schema: {
        summary: 'Ask whether a host is verified, as Caddy does for TLS',
        querystring: CertificateQuery,
        ...DONE,
      },
    },
    async (request, reply) => {
      if (!domains.links.domains.route(request.query.domain)?.isVerified) throw new Refusal('domain_not_found')
      return reply.code(204).send(null)
    },
  )
}

export function domainAdminRoutes(api: Api, domains: DomainsContext): void {
  const config = { access: 'admin' } as const
  const response = { 200: DefaultDomain }

  api.get('/admin/link-domains', { config, schema: { summary: "List everyone's domains", ...LIST } }, (request) =>
    listDomains(domains, requireUser(request), 'all', request.query),
  )

  api.patch(
    '/admin/link-domains/:id',
    { config, schema: { summary: 'Verify a domain without DNS, or withdraw that', ...ONE, body: Approval } },
    (request) => verifyByAdmin(domains, callerOf(request), request.params.id, request.body.is_verified),
  )

  api.get(
    '/admin/link-domains/default',
    { config, schema: { summary: "Read where the default domain's unknown keys lead", response } },
    () => readRouting(domains.db.primary),
  )

  api.put(
    '/admin/link-domains/default',
    { config, schema: { summary: "Set where the default domain's unknown keys lead", body: DefaultDomain, response } },
    (request) => setDefaultFallback(domains, callerOf(request), request.body),
  )
}
