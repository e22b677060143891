import { z } from 'zod'
import { Person } from '../accounts.ts'
import { Count, Id, PageQuery, Time } from '../common.ts'

/** What Google Safe Browsing suspects. */
export const THREATS = ['malware', 'deceptive', 'unwanted'] as const
export type Threat = (typeof THREATS)[number]

export const TakeDownCause = z.enum(['admin', 'blocked', 'loop', ...THREATS])
export type TakeDownCause = z.infer<typeof TakeDownCause>

export const TakeDown = z.object({
  cause: TakeDownCause.describe(`${THREATS.join(', ')}: suspected by Google Safe Browsing, which must be credited`),
  reason: z.string().describe("An admin's words, or the host that a check found"),
  taken_down_at: Time,
})
export type TakeDown = z.infer<typeof TakeDown>

export const InspectedLink = z.object({
  short_url: z.string(),
  short_key: z.string(),
  ref: z.string().describe("Names the link in the admins' routes"),
  title: z.string(),
  targets: z.array(z.string()).describe('Those of its variants and rules too'),
  owner: Person.nullable(),
  created_at: Time,
  take_down: TakeDown.nullable(),
  is_down_with_account: z.boolean().describe("Restoring its owner's links restores it"),
})
export type InspectedLink = z.infer<typeof InspectedLink>

export const InspectQuery = PageQuery.extend({
  q: z.string().trim().max(500).optional().describe('A short link or a key. Without it, those that are taken down'),
})
export type InspectQuery = z.infer<typeof InspectQuery>

export const RefParams = z.object({ ref: z.string().min(1).max(2000) })
export const HostParams = z.object({ host: z.string().trim().min(1).max(300) })

export const BlockedHost = z.object({ host: z.string(), reason: z.string(), created_at: Time })
export type BlockedHost = z.infer<typeof BlockedHost>

export const Sweep = z.object({
  id: Id,
  scope: z.enum(['all', 'host', 'account']),
  subject: z.string().describe("The host, or the account's id"),
  label: z.string().describe('The host, or the username'),
  action: z.enum(['take_down', 'restore']),
  checked: Count,
  changed: Count,
  started_at: Time,
  finished_at: Time.nullable(),
})
export type Sweep = z.infer<typeof Sweep>

export const BlockList = z.object({
  path: z.string(),
  entries: Count,
  skipped_lines: Count.describe('Lines that name neither a host nor a URL'),
  error: z.string().nullable().describe('Why it could not be read. Its last good entries stay in force'),
})
export type BlockList = z.infer<typeof BlockList>

export const SafetyOverview = z.object({
  block_lists: z.array(BlockList),
  safe_browsing: z.object({ when_down: z.enum(['allow', 'refuse']), error: z.string().nullable() }).nullable(),
  rescan_hours: Count,
  sweeps: z.array(Sweep).describe('The last re-scan, and the newest 20 of hosts and accounts'),
})
export type SafetyOverview = z.infer<typeof SafetyOverview>

export const ScreeningInfo = z.object({ uses_safe_browsing: z.boolean() })
export type ScreeningInfo = z.infer<typeof ScreeningInfo>
