import { SchoolDetails } from '../../../contracts/accounts.ts'
import { IdParams } from '../../../contracts/common.ts'
import type { Api } from '../../../platform/http/api.ts'
import type { AccountsContext } from '../context.ts'
import { requireUser } from '../principal.ts'
import { changeDetails, readDetails } from './details.ts'

export function detailsRoutes(api: Api, accounts: AccountsContext): void {
  const response = { 200: SchoolDetails }

  api.get(
    '/me/details',
    { config: { access: 'user' }, schema: { summary: 'Your real name, college, major, class and year', response } },
    (request) => readDetails(accounts, requireUser(request).id),
  )

  api.put(
    '/me/details',
    { config: { access: 'user' }, schema: { summary: 'Replace your school details', body: SchoolDetails, response } },
    (request) => changeDetails(accounts, requireUser(request), requireUser(request).id, request.body),
  )

  api.put(
    '/admin/users/:id/details',
    {
      config: { access: 'admin' },
      schema: { summary: "Replace someone's school details", params: IdParams, body: SchoolDetails, response },
    },
    (request) => changeDetails(accounts, requireUser(request), request.params.id, request.body),
  )
}
