import { z } from 'zod'
import { Person } from './accounts.ts'
import { Id, PageQuery, Time } from './common.ts'

export const REPORT_REASONS = ['phishing', 'malware', 'spam', 'abuse', 'illegal', 'other'] as const
export type ReportReason = (typeof REPORT_REASONS)[number]

export const MAX_REPORT_NOTE = 1000

export const NewReport = z.object({
  reason: z.enum(REPORT_REASONS),
  note: z.string().trim().max(MAX_REPORT_NOTE).default(''),
})
export type NewReport = z.infer<typeof NewReport>

export const ReportedThing = z.object({
  title: z.string(),
  content: z.string().describe('As it is now'),
  path: z.string().describe("The admin's page for it, under /app"),
})
/** The owner is only stored, and no answer holds it. */
export type ReportedThing = z.infer<typeof ReportedThing> & { ownerId?: string }

export const ReportStatus = z.enum(['open', 'upheld', 'dismissed'])
export type ReportStatus = z.infer<typeof ReportStatus>

export const Report = z.object({
  id: Id,
  kind: z.string().describe('Such as `links.link`'),
  subject: z.string().describe('Equal for reports of one thing'),
  thing: ReportedThing.nullable().describe('Null once it is gone'),
  evidence: z.string().describe('Its content when it was reported'),
  reason: NewReport.shape.reason,
  note: z.string(),
  reporter: Person.nullable().describe('Null for a guest'),
  status: ReportStatus,
  created_at: Time,
})
export type Report = z.infer<typeof Report>

export const ReportQuery = PageQuery.extend({ status: ReportStatus.default('open') })
export type ReportQuery = z.infer<typeof ReportQuery>

export const Grounds = z.object({ reason: z.string().trim().min(1).max(500).describe('The owner reads this') })
export type Grounds = z.infer<typeof Grounds>
