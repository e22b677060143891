import { AuditEntry } from '../../../contracts/audit.ts'
import { PageQuery, pageOf } from '../../../contracts/common.ts'
import type { Api } from '../../../platform/http/api.ts'
import type { AuditLog } from './audit.ts'

export function auditRoutes(api: Api, audit: AuditLog): void {
  api.get(
    '/admin/audit',
    {
      config: { access: 'admin' },
      schema: {
        summary: 'Read the audit log, newest first',
        querystring: PageQuery,
        response: { 200: pageOf(AuditEntry) },
      },
    },
    (request) => audit.list(request.query),
  )
}
