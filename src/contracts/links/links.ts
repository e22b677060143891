import { z } from 'zod'
import { Count, PageQuery, Time } from '../common.ts'
import { Tag, Tags } from './tags.ts'
import { NewRules, NewVariants, Rule, Target, Variant } from './targets.ts'

const MIN_ALIAS_CHARACTERS = 4
const MAX_ALIAS_CHARACTERS = 30

/** Many scripts write vowels as marks that follow a letter. Characters that show nothing are left out. */
export const ALIAS_FORMAT = /^(?!.*\p{Default_Ignorable_Code_Point})(?:\p{L}\p{M}*|[\p{Nd}\p{Nl}_-])*$/u

export const Alias = z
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

export const MAX_TITLE_CHARACTERS = 200
export const MAX_EXPIRY_DAYS = 3650

const Title = z
  .string()
  .overwrite((title) => title.replace(/[\t-\r]+/g, ' '))
  .trim()
  .max(MAX_TITLE_CHARACTERS)
  .describe('One line')

const Domain = z.string().trim().max(300).describe('Without it, the default domain')

const ZonedTime = z.iso.datetime({
  offset: true,
  message: 'Use a time with its zone, such as 2030-01-01T09:00:00+09:00',
})

export const Expiry = z.object({
  expires_in_days: z.number().int().min(1).max(MAX_EXPIRY_DAYS).nullish(),
  expires_at: ZonedTime.nullish().describe('In place of expires_in_days. Null for a link that never expires'),
})
export type Expiry = z.infer<typeof Expiry>

const Options = Expiry.extend({
  title: Title.nullish(),
  tags: Tags.optional(),
  is_active: z.boolean().optional(),
  starts_at: ZonedTime.nullish().describe('It does not redirect before this'),
  max_clicks: z.number().int().min(1).max(1_000_000_000).nullish().describe('It ends after this many visits'),
  password: z.string().min(1).max(200).nullish().describe('Visitors must give it. Never shown again; null removes it'),
  forward_query: z.boolean().optional().describe("Adds a visitor's query string to the target's"),
  count_clicks: z.boolean().optional().describe('True by default. A link that counts nothing can be held by a CDN'),
  force_preview: z.boolean().optional().describe('Shows visitors the target before they go there'),
  variants: NewVariants.optional(),
  rules: NewRules.optional(),
})

export const NewLink = z.object({
  url: Target,
  custom_alias: Alias.nullish(),
  domain: Domain.nullish(),
  reuse_existing: z.boolean().optional().describe('Returns a link of yours that does just the same, if there is one'),
  ...Options.shape,
})
export type NewLink = z.infer<typeof NewLink>

export const LinkChange = z.object({ url: Target.optional(), ...Options.shape })
export type LinkChange = z.infer<typeof LinkChange>

export const LinkParams = z.object({ short_key: z.string().normalize('NFC') })
export const DomainQuery = z.object({ domain: Domain.optional() })

export const LINK_STATUSES = ['active', 'scheduled', 'disabled', 'expired', 'exhausted', 'taken_down'] as const
export const LinkStatus = z.enum(LINK_STATUSES)
export type LinkStatus = z.infer<typeof LinkStatus>

export const LinkFilter = z.object({
  q: z.string().trim().max(500).optional().describe('Part of the key, title, tags or target, or a whole short link'),
  tag: Tag.optional(),
  status: LinkStatus.optional(),
  domain: Domain.optional().describe("Only the links on this domain, with your colleagues' if you share it"),
})
export type LinkFilter = z.infer<typeof LinkFilter>

export const LinkQuery = PageQuery.extend(LinkFilter.shape)
export type LinkQuery = z.infer<typeof LinkQuery>

export const Link = z.object({
  short_url: z.string(),
  short_key: z.string(),
  domain: z.string(),
  original_url: z.string(),
  title: z.string().describe('Empty when it has none'),
  tags: z.array(z.string()),
  status: LinkStatus.describe('Only an active link redirects'),
  is_active: z.boolean().describe('False while its owner has it disabled'),
  forward_query: z.boolean(),
  count_clicks: z.boolean(),
  force_preview: z.boolean(),
  has_password: z.boolean(),
  max_clicks: Count.nullable(),
  used_clicks: Count.describe('How many of max_clicks are spent'),
  variants: z.array(Variant),
  rules: z.array(Rule),
  created_at: Time,
  starts_at: Time.nullable(),
  expires_at: Time.nullable(),
})
export type Link = z.infer<typeof Link>

export const MadeLink = Link.extend({ is_reused: z.boolean().describe('True when reuse_existing found this link') })
export type MadeLink = z.infer<typeof MadeLink>

export const LinkStats = Link.extend({
  click_count: Count.describe("People's GET requests, and what an import brought. It lags by at most 10 seconds"),
  bot_count: Count.describe('All other redirects: bots, scripts, HEAD requests and prefetches'),
  last_clicked_at: Time.nullable(),
})
export type LinkStats = z.infer<typeof LinkStats>
