import { z } from 'zod'
import { Person } from './accounts.ts'
import { Id, Moment, PageQuery, Time } from './common.ts'
import { MODULE_NAMES } from './site.ts'

export const AuditEntry = z.object({
  id: Id,
  actor: Person.nullable().describe('Null for what the server did by itself, or a command did'),
  action: z.string().describe('Its module and what was done, such as `links.take_down`'),
  subject: z.string().describe('What it was done to, as that was named then'),
  reason: z.string(),
  created_at: Time,
})
export type AuditEntry = z.infer<typeof AuditEntry>

export const AuditQuery = PageQuery.extend({
  q: z.string().trim().max(100).optional().describe('Part of the subject or the reason'),
  actor: z.string().trim().max(100).optional().describe('A username'),
  automatic: z.stringbool().optional().describe('True for only the entries without an actor'),
  module: z.enum(['site', ...MODULE_NAMES]).optional(),
  action: z.string().max(100).optional(),
  from: Moment.optional(),
  to: Moment.optional().describe('Not included'),
})
export type AuditQuery = z.infer<typeof AuditQuery>
