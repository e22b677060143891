import { z } from 'zod'

export const MODULE_NAMES = ['judge', 'feed', 'links'] as const
export type ModuleName = (typeof MODULE_NAMES)[number]

/** The queues that a process may choose among. */
export const QUEUE_NAMES = ['default', 'feed', 'judge'] as const

export const RegistrationMode = z.enum(['open', 'invite', 'closed'])
export type RegistrationMode = z.infer<typeof RegistrationMode>

export const DEFAULT_SITE_NAME = 'Tokiba'

export const NoticeLevel = z.enum(['info', 'warning'])
export type NoticeLevel = z.infer<typeof NoticeLevel>

export const Site = z.object({
  version: z.string(),
  modules: z.array(z.enum(MODULE_NAMES)),
  registration: RegistrationMode,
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
