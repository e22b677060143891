import { GeneratedPassword } from '../../contracts/accounts.ts'
import { IdParams } from '../../contracts/common.ts'
import type { Api } from '../../platform/http/api.ts'
import { type Accounts, requireUser } from '../accounts/index.ts'
import type { Audit } from './audit/audit.ts'

/** Here and not with the accounts, which cannot reach the audit log. */
export function passwordResetRoute(api: Api, accounts: Accounts, audit: Audit): void {
  api.post(
    '/admin/users/:id/password',
    {
      config: { access: 'admin', loginOnly: true },
      schema: {
        summary: 'Give an account a new password, and end its logins and keys',
        params: IdParams,
        response: { 200: GeneratedPassword },
      },
    },
    async (request) => ({
      password: await accounts.resetPasswordAsAdmin(request.params.id, (tx, { username }) =>
        audit.record(tx, requireUser(request), 'site.reset_password', username),
      ),
    }),
  )
}
