import { AuditEntry, AuditQuery } from '../../../contracts/audit.ts'
import { pageOf } from '../../../contracts/common.ts'
import type { Api } from '../../../platform/http/api.ts'
import type { AuditLog } from './audit.ts'

export function auditRoutes(api: Api, audit: AuditLog): void {
  api.get(
    '/admin/audit',
    {
      config: { access: 'admin' },
      schema: {
        summary: 'Read the audit log, newest first',
        description: 'With filters, a page may be short or empty and still have a next one.',
        querystring: AuditQuery,
        response: { 200: pageOf(AuditEntry) },
      },
    },
    (request) => audit.list(request.query),
  )
}
