import { z } from 'zod'
import { Binding, Person } from '../../accounts.ts'
import { Count, Id, PageQuery, pageOf } from '../../common.ts'
import { EntrantName, StaffRole } from './contests.ts'

export const MAX_CONTEST_ACCOUNTS = 5000
export const MAX_ROSTER_BYTES = 2_097_152
/** In one file. Each takes a slow hash, which a generated one does not need. */
export const MAX_GIVEN_PASSWORDS = 1000

const Placed = { role: StaffRole.nullable(), room: z.string(), seat: z.string() }

export const ContestAccount = Person.extend({
  ...Placed,
  external_id: z.string().nullable().describe('Its id in a CLICS file'),
  entrant: EntrantName.nullable(),
  is_logged_in: z.boolean(),
  binding: Binding,
})
export type ContestAccount = z.infer<typeof ContestAccount>

export const ContestAccountQuery = PageQuery.extend({
  q: z.string().trim().max(100).optional().describe('Part of a username, a name, a team or a room'),
})
export type ContestAccountQuery = z.infer<typeof ContestAccountQuery>

export const ContestAccounts = pageOf(ContestAccount).extend({ total_count: Count.describe('Whatever `q` is') })
export type ContestAccounts = z.infer<typeof ContestAccounts>

export const AccountChoice = z
  .object({
    user_ids: z.array(Id).min(1).max(100).optional(),
    all: z.literal(true).optional().describe("Every account of the contest. A change leaves the caller's own alone"),
  })
  .refine(({ user_ids, all }) => (user_ids === undefined) !== (all === undefined), {
    path: ['user_ids'],
    message: 'Give either user_ids or all',
    params: { code: 'required' },
  })
export type AccountChoice = z.infer<typeof AccountChoice>

export const AccountsChanged = z.object({ count: Count })
export type AccountsChanged = z.infer<typeof AccountsChanged>

export const Slip = Person.extend({
  ...Placed,
  password: z.string().nullable().describe("Null once the installation's secret has changed: reset it"),
  entrant_name: z.string().nullable(),
})
export type Slip = z.infer<typeof Slip>

export const Slips = z.object({ login_url: z.string(), slips: z.array(Slip).describe('By room, seat and username') })
export type Slips = z.infer<typeof Slips>

export const RosterOptions = z.object({
  prefix: z
    .string()
    .trim()
    .max(20)
    .refine((prefix) => /^([A-Za-z0-9][A-Za-z0-9_.-]*)?$/.test(prefix), {
      message: 'Use ASCII letters, digits, "_", "." or "-", and begin with a letter or digit',
      params: { code: 'username_format' },
    })
    .default('')
    .describe('Goes before every username. A roster without usernames gets PREFIX001 and on, or team001'),
  passwords: z.enum(['given', 'generated']).default('given').describe('`given` generates only those that are missing'),
})
export type RosterOptions = z.infer<typeof RosterOptions>

export const ROSTER_FIELDS = [
  ...['username', 'name', 'family_name', 'given_name', 'team', 'organisation'],
  ...['group', 'room', 'seat', 'password', 'unofficial'],
] as const
export const RosterField = z.enum(ROSTER_FIELDS)
export type RosterField = z.infer<typeof RosterField>

export const RosterFault = z.object({
  row: Count.describe('As a spreadsheet shows it. In JSON and YAML, the place in the list'),
  code: z.enum([
    ...['no_name', 'no_username', 'bad_username', 'bad_flag', 'text_too_long', 'short_password'],
    ...['formula_error', 'bad_id'],
    ...['same_username', 'same_name', 'same_id', 'same_seat', 'username_held', 'id_held'],
    ...['team_differs', 'team_too_large', 'team_held', 'too_many_groups', 'too_many_passwords', 'too_many_accounts'],
    ...['several_classes', 'too_many_classes', 'too_many_students'],
  ] as const),
  value: z.string(),
  number: Count.optional().describe('The earlier row, or the limit'),
  message: z.string(),
})
export type RosterFault = z.infer<typeof RosterFault>

export const RosterCounts = z.object({
  new_accounts: Count,
  new_entrants: Count,
  existing_accounts: Count.describe('Rows that this contest already has an account for. They are left as they are'),
  skipped_accounts: Count.describe('CLICS accounts of a type that has no role here'),
})
export type RosterCounts = z.infer<typeof RosterCounts>

export const RosterPreview = RosterCounts.extend({
  sheet: z.string().nullable().describe('The sheet of a workbook that was read'),
  ignored_columns: z.array(z.string()),
  given_passwords: Count,
  fault_count: Count,
  faults: z.array(RosterFault).describe('The first hundred'),
  rows: z
    .array(
      z.object({
        ...Placed,
        row: Count,
        outcome: z.enum(['new', 'joins', 'existing', 'skipped']).describe('`joins` an entrant that is already there'),
        username: z.string(),
        name: z.string(),
        team: z.string(),
        organisation: z.string(),
        groups: z.array(z.string()),
      }),
    )
    .describe('The first hundred'),
})
export type RosterPreview = z.infer<typeof RosterPreview>
