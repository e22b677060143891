import { z } from 'zod'
import { Moment, Time } from './common.ts'

export const MODULE_NAMES = ['judge', 'feed', 'links'] as const
export type ModuleName = (typeof MODULE_NAMES)[number]

/** The queues that a process may choose among. */
export const QUEUE_NAMES = ['default', 'feed', 'judge', 'mail'] as const

export const RegistrationMode = z.enum(['open', 'invite', 'closed'])
export type RegistrationMode = z.infer<typeof RegistrationMode>

export const DEFAULT_SITE_NAME = 'Tokiba'

export const NoticeLevel = z.enum(['info', 'warning'])
export type NoticeLevel = z.infer<typeof NoticeLevel>

const SiteName = z
  .string()
  .trim()
  .min(1)
  .max(40)
  // It goes into mail headers and titles, beside other text.
  .refine((name) => !/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/u.test(name) && /[\p{L}\p{N}\p{So}]/u.test(name), {
    message: 'Use one line of visible text',
    params: { code: 'site_name_format' },
  })

export const SiteSettings = z.object({
  name: z.string(),
  notice: z
    .object({ text: z.string(), level: NoticeLevel, until: Time.nullable() })
    .nullable()
    .describe('Plain text, shown above every page'),
})
export type SiteSettings = z.infer<typeof SiteSettings>

export const SiteSettingsChange = z
  .object({
    name: SiteName.optional(),
    notice: z
      .object({
        text: z.string().trim().min(1).max(500),
        level: NoticeLevel.default('info'),
        until: Moment.nullable().default(null).describe('When it goes away by itself'),
      })
      .nullable()
      .optional()
      .describe('Null removes it'),
  })
  .refine((change) => Object.keys(change).length > 0, { message: 'Give name or notice', params: { code: 'required' } })
export type SiteSettingsChange = z.infer<typeof SiteSettingsChange>

export const Site = SiteSettings.extend({
  version: z.string(),
  modules: z.array(z.enum(MODULE_NAMES)),
  registration: RegistrationMode,
  has_mail: z.boolean().describe('Whether it sends mail'),
  oidc: z
    .object({ name: z.string(), registration: RegistrationMode })
    .nullable()
    .describe('Its OpenID Connect provider'),
  needs_setup: z.boolean().describe('True until the set-up link has made the first admin'),
  is_empty: z.boolean().describe('True while no module holds any content'),
})
export type Site = z.infer<typeof Site>

export const DemoResult = z.object({
  added: z.record(z.string(), z.number().int()).describe('How many of each kind of thing were added'),
})
export type DemoResult = z.infer<typeof DemoResult>

export const MAX_LIVE_TOPICS = 20

export const LiveQuery = z.object({
  topics: z.string().min(1).max(2000).describe(`Up to ${MAX_LIVE_TOPICS} topics of the form kind:id, joined by commas`),
})

/** The `data` of each message on the live stream. The stream opens with an event named `ready`. */
export interface LiveEvent<Data = unknown> {
  topic: string
  data: Data
}
