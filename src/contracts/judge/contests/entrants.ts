import { z } from 'zod'
import { Person } from '../../accounts.ts'
import { Count, Id, PageQuery, pageOf, Time } from '../../common.ts'
import { ContestGroup, EntrantName, MAX_GROUPS_PER_ENTRANT } from './contests.ts'
import { MAX_ENTRANT_NAME, MAX_INVITED_AT_ONCE, MAX_PLACE_NAME } from './entrant-limits.ts'

const line = (max: number): z.ZodString =>
  z
    .string()
    .trim()
    .max(max)
    .refine((text) => !/\p{Cc}/u.test(text), {
      message: 'Use one line, without tabs',
      params: { code: 'invalid_character' },
    })

const Name = line(MAX_ENTRANT_NAME).min(1)
const OrganisationName = line(MAX_ENTRANT_NAME).describe('By name. A new name makes one, and an empty one means none')
const Code = z.string().trim().min(1).max(100)
const Usernames = z.array(z.string().trim().min(1).max(100)).max(MAX_INVITED_AT_ONCE)
const Search = z.string().trim().max(100).optional()

export const Entrant = EntrantName.extend({
  external_id: z.string().nullable().describe('Its id in the CLICS files that it came from'),
  icpc_id: z.string().nullable(),
  organisation: z.string().nullable(),
  groups: z.array(ContestGroup),
  members: z.array(Person),
  room: z.string(),
  seat: z.string(),
  is_official: z.boolean().describe('An unofficial entrant is on the scoreboard, without a rank'),
  is_hidden: z.boolean().describe('A hidden entrant is on no scoreboard'),
  disqualification: z.object({ reason: z.string(), at: Time }).nullable(),
  created_at: Time,
})
export type Entrant = z.infer<typeof Entrant>

export const Entry = z.object({
  entrant: Entrant.nullable().describe("The caller's"),
  team_code: z.string().nullable().describe('Lets others join, while the team may still grow'),
  may_enter: z.boolean(),
  may_rename: z.boolean(),
  may_leave: z.boolean(),
})
export type Entry = z.infer<typeof Entry>

export const NewEntry = z.object({
  name: Name.optional().describe('Your display name unless given'),
  organisation: OrganisationName.optional(),
  team_code: Code.optional().describe('Joins that team. An entry of yours that has no runs is given up for it'),
  invitation_code: Code.optional().describe('From the invitation link'),
})
export type NewEntry = z.infer<typeof NewEntry>

export const EntryChange = NewEntry.pick({ name: true, organisation: true })
export type EntryChange = z.infer<typeof EntryChange>

export const InvitationCode = z.object({ code: Code })
export const InvitationLink = z.object({ code: z.string().nullable(), url: z.string().nullable() })
export type InvitationLink = z.infer<typeof InvitationLink>

export const InvitedContest = z.object({
  title: z.string(),
  starts_at: Time,
  ends_at: Time,
  max_team_size: Count,
  has_ended: z.boolean(),
  has_access: z.boolean().describe('The caller is already an entrant, or on the staff'),
})
export type InvitedContest = z.infer<typeof InvitedContest>

export const NewInvitations = z.object({ usernames: Usernames.min(1) })
export const Invited = z.object({ invited_count: Count, already_entered_count: Count })
export type Invited = z.infer<typeof Invited>

export const NewEntrant = z.object({
  name: Name,
  organisation: OrganisationName.optional(),
  icpc_id: line(MAX_ENTRANT_NAME).optional(),
  group_ids: z.array(Id).max(MAX_GROUPS_PER_ENTRANT).optional(),
  usernames: Usernames.optional().describe('All its members'),
  room: line(MAX_PLACE_NAME).optional(),
  seat: line(MAX_PLACE_NAME).optional(),
  is_official: z.boolean().optional(),
  is_hidden: z.boolean().optional(),
})
export type NewEntrant = z.infer<typeof NewEntrant>

export const EntrantChange = NewEntrant.partial()
export type EntrantChange = z.infer<typeof EntrantChange>

export const EntrantParams = z.object({ id: Id, entrant_id: Id })

export const EntrantQuery = PageQuery.extend({
  q: Search.describe("Part of its name or its organisation's, or a whole username, room, seat or CLICS id"),
  group_id: Id.optional(),
  standing: z.enum(['official', 'unofficial', 'hidden', 'disqualified']).optional(),
})
export type EntrantQuery = z.infer<typeof EntrantQuery>

export const EntrantList = pageOf(Entrant).extend({
  total_count: Count.describe('Of the contest, whatever the filter'),
})
export type EntrantList = z.infer<typeof EntrantList>

export const ManagedGroup = ContestGroup.extend({ external_id: z.string().nullable(), entrant_count: Count })
export type ManagedGroup = z.infer<typeof ManagedGroup>

export const GroupName = z.object({ name: Name })
export const GroupParams = z.object({ id: Id, group_id: Id })

export const Organisation = ManagedGroup.extend({ formal_name: z.string().nullable(), country: z.string().nullable() })
export type Organisation = z.infer<typeof Organisation>

export const OrganisationChange = z.object({
  name: Name.optional(),
  formal_name: line(MAX_ENTRANT_NAME).optional(),
  country: z
    .string()
    .trim()
    .toUpperCase()
    .refine((code) => /^([A-Z]{3})?$/.test(code), {
      message: 'Use three letters, such as JPN',
      params: { code: 'country_format' },
    })
    .optional()
    .describe('ISO 3166-1 alpha-3, or empty'),
})
export type OrganisationChange = z.infer<typeof OrganisationChange>

export const OrganisationParams = z.object({ id: Id, organisation_id: Id })

export const EntrantImportQuery = z.object({
  dry_run: z.stringbool().default(false).describe('Checks and counts, and changes nothing'),
})

const Tally = z.object({ added: Count, changed: Count, unchanged: Count })
export const EntrantImport = z.object({ groups: Tally, organisations: Tally, teams: Tally })
export type EntrantImport = z.infer<typeof EntrantImport>
