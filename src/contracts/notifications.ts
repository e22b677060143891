import { z } from 'zod'
import { Person } from './accounts.ts'
import { Count, Id, PageQuery, Time } from './common.ts'

export const MAX_COUNTED_UNREAD = 100

export const NotificationCategory = z.enum([
  'replies',
  'mentions',
  'follows',
  'clarifications',
  'deadlines',
  'courses',
  'contests',
  'links',
  'other',
])
export type NotificationCategory = z.infer<typeof NotificationCategory>

export const Notification = z.object({
  id: Id,
  kind: z.string().describe('Its module and what happened, such as `links.spike`'),
  category: NotificationCategory,
  sender: Person.nullable().describe('Who caused it, if it is from a person'),
  values: z.record(z.string(), z.union([z.string(), z.number()])).describe('What the wording of that kind names'),
  path: z.string().describe('The page that tells more, under /app'),
  is_read: z.boolean(),
  created_at: Time,
})
export type Notification = z.infer<typeof Notification>

export const NotificationQuery = PageQuery.extend({
  category: NotificationCategory.optional().describe('Only this one, even if it is muted'),
  status: z.enum(['all', 'unread']).default('all'),
})
export type NotificationQuery = z.infer<typeof NotificationQuery>

export const CategoryParams = z.object({ category: NotificationCategory })

export const CategoryChange = z.object({ is_muted: z.boolean() })

export const CategorySettings = z.object({
  items: z.array(z.object({ category: NotificationCategory, can_mute: z.boolean(), is_muted: z.boolean() })),
})
export type CategorySettings = z.infer<typeof CategorySettings>

export const Unread = z.object({ count: Count.describe(`Counted up to ${MAX_COUNTED_UNREAD}`) })
export type Unread = z.infer<typeof Unread>

export const NotificationChange = z.object({ is_read: z.boolean() })

export const ReadUpTo = z.object({
  up_to: Id.describe('The newest that was seen. Later ones stay unread'),
  category: NotificationCategory.optional().describe('Only this one. Without it, all that are not muted'),
})
export type ReadUpTo = z.infer<typeof ReadUpTo>
