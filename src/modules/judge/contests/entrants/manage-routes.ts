import { IdParams, NoContent, PageQuery, pageOf } from '../../../../contracts/common.ts'
import {
  Entrant,
  EntrantChange,
  EntrantList,
  EntrantParams,
  EntrantQuery,
  GroupName,
  GroupParams,
  ManagedGroup,
  NewEntrant,
  Organisation,
  OrganisationChange,
  OrganisationParams,
} from '../../../../contracts/judge/contests/entrants.ts'
import { Grounds } from '../../../../contracts/reports.ts'
import type { Api } from '../../../../platform/http/api.ts'
import { requireUser } from '../../../accounts/index.ts'
import type { EntrantsContext } from './context.ts'
import { addGroup, listGroups, removeGroup, renameGroup } from './groups.ts'
import { addEntrant, changeEntrant, disqualify, listEntrants, reinstate, removeEntrant, showEntrant } from './manage.ts'
import { changeOrganisation, listOrganisations, removeOrganisation } from './organisations.ts'

/** A contest account may be on its contest's staff. */
const config = { access: 'user', allowConfined: true } as const

export function entrantRoutes(api: Api, judge: EntrantsContext): void {
  const one = { params: EntrantParams, response: { 200: Entrant } }

  api.get(
    '/contests/:id/entrants',
    {
      config,
      schema: {
        summary: "List a contest's entrants, for its jury",
        params: IdParams,
        querystring: EntrantQuery,
        response: { 200: EntrantList },
      },
    },
    (request) => listEntrants(judge, requireUser(request), request.params.id, request.query),
  )

  api.post(
    '/contests/:id/entrants',
    { config, schema: { summary: 'Add an entrant', params: IdParams, body: NewEntrant, response: { 201: Entrant } } },
    async (request, reply) =>
      reply.code(201).send(await addEntrant(judge, requireUser(request), request.params.id, request.body)),
  )

  api.get('/contests/:id/entrants/:entrant_id', { config, schema: { summary: 'Read an entrant', ...one } }, (request) =>
    showEntrant(judge, requireUser(request), request.params),
  )

  api.patch(
    '/contests/:id/entrants/:entrant_id',
    { config, schema: { summary: 'Change an entrant', ...one, body: EntrantChange } },
    (request) => changeEntrant(judge, requireUser(request), request.params, request.body),
  )

  api.delete(
    '/contests/:id/entrants/:entrant_id',
    {
      config,
      schema: { summary: 'Remove an entrant that has no runs', params: EntrantParams, response: { 204: NoContent } },
    },
    async (request, reply) => {
      await removeEntrant(judge, requireUser(request), request.params)
      return reply.code(204).send(null)
    },
  )

  api.put(
    '/contests/:id/entrants/:entrant_id/disqualification',
    { config, schema: { summary: 'Disqualify an entrant. Its members read the reason', ...one, body: Grounds } },
    (request) => disqualify(judge, requireUser(request), request.params, request.body.reason),
  )

  api.delete(
    '/contests/:id/entrants/:entrant_id/disqualification',
    { config, schema: { summary: 'Undo a disqualification', ...one } },
    (request) => reinstate(judge, requireUser(request), request.params),
  )
}

export function affiliationRoutes(api: Api, judge: EntrantsContext): void {
  api.get(
    '/contests/:id/groups',
    {
      config,
      schema: {
        summary: "List all of a contest's groups, for its staff",
        params: IdParams,
        response: { 200: pageOf(ManagedGroup) },
      },
    },
    (request) => listGroups(judge, requireUser(request), request.params.id),
  )

  api.post(
    '/contests/:id/groups',
    {
      config,
      schema: { summary: 'Add a group or a site', params: IdParams, body: GroupName, response: { 201: ManagedGroup } },
    },
    async (request, reply) =>
      reply.code(201).send(await addGroup(judge, requireUser(request), request.params.id, request.body.name)),
  )

  api.patch(
    '/contests/:id/groups/:group_id',
    {
      config,
      schema: { summary: 'Rename a group', params: GroupParams, body: GroupName, response: { 200: ManagedGroup } },
    },
    (request) => renameGroup(judge, requireUser(request), request.params, request.body.name),
  )

  api.delete(
    '/contests/:id/groups/:group_id',
    {
      config,
      schema: { summary: 'Delete a group. Its entrants stay', params: GroupParams, response: { 204: NoContent } },
    },
    async (request, reply) => {
      await removeGroup(judge, requireUser(request), request.params)
      return reply.code(204).send(null)
    },
  )

  api.get(
    '/contests/:id/organisations',
    {
      config,
      schema: {
        summary: "List a contest's organisations, for its jury",
        params: IdParams,
        querystring: PageQuery,
        response: { 200: pageOf(Organisation) },
      },
    },
    (request) => listOrganisations(judge, requireUser(request), request.params.id, request.query),
  )

  api.patch(
    '/contests/:id/organisations/:organisation_id',
    {
      config,
      schema: {
        summary: 'Change an organisation',
        params: OrganisationParams,
        body: OrganisationChange,
        response: { 200: Organisation },
      },
    },
    (request) => changeOrganisation(judge, requireUser(request), request.params, request.body),
  )

  api.delete(
    '/contests/:id/organisations/:organisation_id',
    {
      config,
      schema: {
        summary: 'Delete an organisation. Its entrants stay',
        params: OrganisationParams,
        response: { 204: NoContent },
      },
    },
    async (request, reply) => {
      await removeOrganisation(judge, requireUser(request), request.params)
      return reply.code(204).send(null)
    },
  )
}
