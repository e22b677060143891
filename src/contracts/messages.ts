import { z } from 'zod'
import { Person } from './accounts.ts'
import { Id, PageQuery, Time } from './common.ts'

export const MAX_THREAD_MESSAGES = 100

export const ThreadStatus = z.enum(['waiting', 'answered', 'closed']).describe('`waiting` for an admin to answer')
export type ThreadStatus = z.infer<typeof ThreadStatus>

export const NewMessage = z.object({ text: z.string().trim().min(1).max(5000) })
export type NewMessage = z.infer<typeof NewMessage>

export const NewThread = NewMessage.extend({ subject: z.string().trim().min(1).max(120) })
export type NewThread = z.infer<typeof NewThread>

export const ThreadChange = z.object({ is_closed: z.boolean() })

export const ThreadQuery = PageQuery.extend({ status: ThreadStatus.optional() })
export type ThreadQuery = z.infer<typeof ThreadQuery>

export const ThreadSummary = z.object({
  id: Id,
  subject: z.string(),
  status: ThreadStatus,
  person: Person.nullable().describe('Who began it'),
  last_message_at: Time,
})
export type ThreadSummary = z.infer<typeof ThreadSummary>

export const Message = z.object({
  id: Id,
  author: Person.nullable(),
  is_from_staff: z.boolean(),
  text: z.string(),
  created_at: Time,
})
export type Message = z.infer<typeof Message>

export const Thread = ThreadSummary.extend({
  messages: z.array(Message).describe(`Oldest first, at most ${MAX_THREAD_MESSAGES}`),
})
export type Thread = z.infer<typeof Thread>
