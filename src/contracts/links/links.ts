import { z } from 'zod'
import { PageQuery, Time } from '../common.ts'
import { Target } from './targets.ts'

const MIN_ALIAS_CHARACTERS = 4
const MAX_ALIAS_CHARACTERS = 30

/** Many scripts write vowels as marks that follow a letter. Characters that show nothing are left out. */
const ALIAS_FORMAT = /^(?!.*\p{Default_Ignorable_Code_Point})(?:\p{L}\p{M}*|[\p{Nd}\p{Nl}_-])*$/u

const Alias = z
  .string()
  .trim()
  // Only keeps the checks below quick. The length that counts is that of the composed form.
  .refine((alias) => alias.length <= 10 * MAX_ALIAS_CHARACTERS, {
    message: `Use at most ${MAX_ALIAS_CHARACTERS} characters`,
    params: { code: 'too_long', limit: MAX_ALIAS_CHARACTERS },
    abort: true,
  })
  .normalize('NFC')
  .refine((alias) => ALIAS_FORMAT.test(alias), {
    message: 'Use only letters, digits, "_" and "-"',
    params: { code: 'alias_format' },
  })
  .refine((alias) => [...alias].length >= MIN_ALIAS_CHARACTERS, {
    message: `Use at least ${MIN_ALIAS_CHARACTERS} characters`,
    params: { code: 'too_short', limit: MIN_ALIAS_CHARACTERS },
  })
  .refine((alias) => [...alias].length <= MAX_ALIAS_CHARACTERS, {
    message: `Use at most ${MAX_ALIAS_CHARACTERS} characters`,
    params: { code: 'too_long', limit: MAX_ALIAS_CHARACTERS },
  })
  .describe(`${MIN_ALIAS_CHARACTERS} to ${MAX_ALIAS_CHARACTERS} letters of any script, digits, "_" or "-"`)

const Domain = z.string().trim().max(300).describe('Without it, the default domain')

const Expiry = z.object({
  expires_in_days: z.number().int().min(1).max(3650).nullish(),
  expires_at: z.iso
    .datetime({ offset: true, message: 'Use a time with its zone, such as 2030-01-01T09:00:00+09:00' })
    .nullish()
    .describe('In place of expires_in_days. Null for a link that never expires'),
})
export type Expiry = z.infer<typeof Expiry>

const Options = Expiry.extend({
  title: z.string().trim().max(200).nullish(),
  forward_query: z.boolean().optional().describe("Adds a visitor's query string to the target's"),
})

export const NewLink = z.object({
  url: Target,
  custom_alias: Alias.nullish(),
  domain: Domain.nullish(),
  ...Options.shape,
})
export type NewLink = z.infer<typeof NewLink>

export const LinkChange = z.object({ url: Target.optional(), is_active: z.boolean().optional(), ...Options.shape })
export type LinkChange = z.infer<typeof LinkChange>

export const LinkParams = z.object({ short_key: z.string().normalize('NFC') })
export const DomainQuery = z.object({ domain: Domain.optional() })

export const LinkQuery = PageQuery.extend({
  q: z.string().trim().max(500).optional().describe('Part of the key, title or target, or a whole short link'),
})
export type LinkQuery = z.infer<typeof LinkQuery>

export const LinkStatus = z.enum(['active', 'disabled', 'expired'])
export type LinkStatus = z.infer<typeof LinkStatus>

export const Link = z.object({
  short_url: z.string(),
  short_key: z.string(),
  domain: z.string(),
  original_url: z.string(),
  title: z.string().describe('Empty when it has none'),
  status: LinkStatus.describe('Only an active link redirects'),
  is_active: z.boolean().describe('False while its owner has it disabled'),
  forward_query: z.boolean(),
  created_at: Time,
  expires_at: Time.nullable(),
})
export type Link = z.infer<typeof Link>

export const LinkStats = Link.extend({
  click_count: z.number().int().describe("People's GET requests. It lags by at most 10 seconds"),
  bot_count: z.number().int().describe('All other redirects: bots, scripts, HEAD requests and prefetches'),
  last_clicked_at: Time.nullable(),
})
export type LinkStats = z.infer<typeof LinkStats>
