import { z } from 'zod'
import { Count, Id, Time } from './common.ts'

export const MAX_COUNTED_UNREAD = 100

export const Notification = z.object({
  id: Id,
  kind: z.string().describe('Its module and what happened, such as `links.spike`'),
  values: z.record(z.string(), z.union([z.string(), z.number()])).describe('What the wording of that kind names'),
  path: z.string().describe('The page that tells more, under /app'),
  is_read: z.boolean(),
  created_at: Time,
})
export type Notification = z.infer<typeof Notification>

export const Unread = z.object({ count: Count.describe(`Counted up to ${MAX_COUNTED_UNREAD}`) })
export type Unread = z.infer<typeof Unread>

export const NotificationChange = z.object({ is_read: z.boolean() })

export const ReadUpTo = z.object({ up_to: Id.describe('The newest that was seen. Later ones stay unread') })
