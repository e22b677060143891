import { z } from 'zod'
import { Id } from './common.ts'

export const ShareKind = z.enum(['problem', 'contest', 'course_invitation', 'submission', 'post'])
export type ShareKind = z.infer<typeof ShareKind>

export const NewShare = z.strictObject({
  kind: ShareKind,
  id: Id.describe("For an invitation, the course's. A problem's slug will do"),
})
export type NewShare = z.infer<typeof NewShare>

export const Share = z.object({
  url: z.string().describe('The plain address'),
  short_url: z.string().nullable().describe('Null while an admin has taken the short link down'),
  short_key: z.string().nullable(),
})
export type Share = z.infer<typeof Share>
