import { z } from 'zod'
import { Person } from './accounts.ts'
import { Id, Time } from './common.ts'

export const AuditEntry = z.object({
  id: Id,
  actor: Person.nullable().describe('Null for what the server did by itself'),
  action: z.string().describe('Its module and what was done, such as `links.take_down`'),
  subject: z.string().describe('What it was done to, as that was named then'),
  reason: z.string(),
  created_at: Time,
})
export type AuditEntry = z.infer<typeof AuditEntry>
