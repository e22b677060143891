import { ManagedUser, ManagedUserQuery, Me, MeChange, UserChange } from '../../../contracts/accounts.ts'
import { IdParams, pageOf } from '../../../contracts/common.ts'
import type { Api } from '../../../platform/http/api.ts'
import type { AccountsContext } from '../context.ts'
import { requirePrincipal, requireUser } from '../principal.ts'
import { describeMe, listManagedUsers, manageUser, rename } from './users.ts'

export function userRoutes(api: Api, accounts: AccountsContext): void {
  api.get(
    '/me',
    {
      config: { access: 'user', allowConfined: true, anyScope: true },
      schema: { summary: 'Your account', response: { 200: Me } },
    },
    (request) => describeMe(accounts, requireUser(request)),
  )

  api.patch(
    '/me',
    {
      config: { access: 'user' },
      schema: { summary: 'Change your display name', body: MeChange, response: { 200: Me } },
    },
    (request) => rename(accounts, requireUser(request), request.body.display_name),
  )

  api.get(
    '/admin/users',
    {
      config: { access: 'admin' },
      schema: {
        summary: 'List accounts, newest first',
        querystring: ManagedUserQuery,
        response: { 200: pageOf(ManagedUser) },
      },
    },
    (request) => listManagedUsers(accounts, request.query),
  )

  api.patch(
    '/admin/users/:id',
    {
      config: { access: 'admin' },
      schema: {
        summary: 'Change a role, or suspend',
        params: IdParams,
        body: UserChange,
        response: { 200: ManagedUser },
      },
    },
    (request) => manageUser(accounts, requirePrincipal(request), request.params.id, request.body),
  )
}
