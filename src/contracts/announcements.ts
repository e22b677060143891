import { z } from 'zod'
import { Id, Time } from './common.ts'

export const AnnouncementText = z.object({ text: z.string().trim().min(1).max(10_000).describe('Markdown') })

export const AnnouncementPreview = z.object({ html: z.string() })
export type AnnouncementPreview = z.infer<typeof AnnouncementPreview>

export const NewSiteAnnouncement = AnnouncementText.extend({
  title: z.string().trim().min(1).max(120),
  is_pinned: z.boolean().default(false),
})
export type NewSiteAnnouncement = z.infer<typeof NewSiteAnnouncement>

export const SiteAnnouncement = z.object({
  id: Id,
  title: z.string(),
  text: z.string(),
  html: z.string().describe('The text, safe to put in a page'),
  is_pinned: z.boolean(),
  created_at: Time,
  edited_at: Time.nullable().describe('When its title or text last changed'),
})
export type SiteAnnouncement = z.infer<typeof SiteAnnouncement>
