import type { FastifyRequest } from 'fastify'
import { IdParams, NoContent } from '../../../../contracts/common.ts'
import {
  Entry,
  EntryChange,
  InvitationCode,
  InvitationLink,
  Invited,
  InvitedContest,
  NewEntry,
  NewInvitations,
} from '../../../../contracts/judge/contests/entrants.ts'
import type { Api } from '../../../../platform/http/api.ts'
import type { RateLimit } from '../../../../platform/limits/rate-limits.ts'
import { optionalUser, requireUser, type User } from '../../../accounts/index.ts'
import type { EntrantsContext } from './context.ts'
import { invite, previewInvitation, replaceInvitationLink, showInvitationLink } from './invitations.ts'
import { enter, renameEntry, renewTeamCode, showEntry, withdraw } from './own-entry.ts'

export function entryRoutes(api: Api, judge: EntrantsContext, rateLimit: RateLimit): void {
  const config = { access: 'user' } as const
  const forStaff = { access: 'user', allowConfined: true } as const
  const params = IdParams

  async function limited(request: FastifyRequest): Promise<User> {
    const user = requireUser(request)
    await rateLimit.consume(user.id)
    return user
  }

  api.get(
    '/contests/:id/entry',
    {
      config: { access: 'public', allowConfined: true },
      schema: {
        summary: 'Read your entry in a contest, and what you may do about it',
        params,
        response: { 200: Entry },
      },
    },
    (request) => showEntry(judge, optionalUser(request), request.params.id),
  )

  api.post(
    '/contests/:id/entry',
    {
      config,
      schema: {
        summary: 'Register for a contest, start a team or join one',
        params,
        body: NewEntry,
        response: { 201: Entry },
      },
    },
    async (request, reply) =>
      reply.code(201).send(await enter(judge, await limited(request), request.params.id, request.body)),
  )

  api.patch(
    '/contests/:id/entry',
    {
      config,
      schema: {
        summary: 'Change your name or organisation, before the start',
        params,
        body: EntryChange,
        response: { 200: Entry },
      },
    },
    async (request) => renameEntry(judge, await limited(request), request.params.id, request.body),
  )

  api.delete(
    '/contests/:id/entry',
    {
      config,
      schema: { summary: 'Withdraw or leave your team, before its first run', params, response: { 204: NoContent } },
    },
    async (request, reply) => {
      await withdraw(judge, await limited(request), request.params.id)
      return reply.code(204).send(null)
    },
  )

  api.post(
    '/contests/:id/entry/team-code',
    { config, schema: { summary: "Replace your team's code", params, response: { 200: Entry } } },
    async (request) => renewTeamCode(judge, await limited(request), request.params.id),
  )

  api.post(
    '/contests/:id/invitation-link/preview',
    {
      config,
      schema: {
        summary: 'Read what an invitation link leads to',
        params,
        body: InvitationCode,
        response: { 200: InvitedContest },
      },
    },
    async (request) => previewInvitation(judge, await limited(request), request.params.id, request.body.code),
  )

  api.get(
    '/contests/:id/invitation-link',
    {
      config: forStaff,
      schema: { summary: "Read a contest's invitation link", params, response: { 200: InvitationLink } },
    },
    (request) => showInvitationLink(judge, requireUser(request), request.params.id),
  )

  api.post(
    '/contests/:id/invitation-link',
    {
      config: forStaff,
      schema: {
        summary: 'Make an invitation link, in place of the old one',
        params,
        response: { 200: InvitationLink },
      },
    },
    (request) => replaceInvitationLink(judge, requireUser(request), request.params.id, { isOn: true }),
  )

  api.delete(
    '/contests/:id/invitation-link',
    { config: forStaff, schema: { summary: 'Turn the invitation link off', params, response: { 204: NoContent } } },
    async (request, reply) => {
      await replaceInvitationLink(judge, requireUser(request), request.params.id, { isOn: false })
      return reply.code(204).send(null)
    },
  )

  api.post(
    '/contests/:id/invitations',
    {
      config: forStaff,
      schema: {
        summary: 'Enter people by username and notify them, all or none',
        params,
        body: NewInvitations,
        response: { 200: Invited },
      },
    },
    async (request) => invite(judge, await limited(request), request.params.id, request.body.usernames),
  )
}
