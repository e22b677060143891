import { z } from 'zod'
import { Person } from '../accounts.ts'
import { Count, Id } from '../common.ts'
import { countGraphemes } from '../graphemes.ts'
import { BLOCKED_LINK } from './text.ts'

/** Requests that wait count too. */
export const MAX_FOLLOWING = 5000
export const MAX_BIO_GRAPHEMES = 300
const MAX_BIO_BYTES = 8192
export const MAX_COUNTED_REQUESTS = 100

const PersonName = Id.describe('An id, a username, or `me`')
export const PersonParams = z.object({ id: PersonName })
export const FollowParams = z.object({ id: PersonName, author_id: PersonName })
export const PairParams = z.object({ id: PersonName, other_id: PersonName })

export const Author = Person.extend({ avatar_url: z.string().nullable().describe("From the server's root") })
export type Author = z.infer<typeof Author>

export const BlockedLinks = z
  .array(z.string())
  .optional()
  .describe(`For the text's writer, its links that are blocked now. Others get "${BLOCKED_LINK}" in their place`)

export const Profile = Author.extend({
  bio: z.string(),
  blocked_links: BlockedLinks,
  approves_followers: z.boolean(),
  post_count: Count.describe('Counts only the posts that the caller may see'),
  follower_count: Count,
  following_count: Count,
  follow_state: z.enum(['none', 'requested', 'following']).describe('Whether the caller follows this person'),
  follows_me: z.boolean(),
  requested_me: z.boolean().describe("This person waits for the caller's approval"),
  muted: z.boolean().describe('By the caller'),
  blocked: z.boolean().describe('By the caller'),
  blocks_me: z.boolean().describe('If so, the profile holds only the names'),
})
export type Profile = z.infer<typeof Profile>

const Bio = z
  .string()
  .trim()
  .refine((text) => new TextEncoder().encode(text).length <= MAX_BIO_BYTES, {
    message: `Use at most ${MAX_BIO_BYTES} bytes of UTF-8`,
    params: { code: 'too_many_bytes', limit: MAX_BIO_BYTES },
    abort: true,
  })
  .refine((text) => countGraphemes(text, MAX_BIO_GRAPHEMES + 1) <= MAX_BIO_GRAPHEMES, {
    message: `Use at most ${MAX_BIO_GRAPHEMES} characters`,
    params: { code: 'too_long', limit: MAX_BIO_GRAPHEMES },
  })
  .describe(`Plain text of up to ${MAX_BIO_GRAPHEMES} graphemes`)

export const ProfileChange = z.strictObject({ bio: Bio.optional(), approves_followers: z.boolean().optional() })
export type ProfileChange = z.infer<typeof ProfileChange>

export const RequestCount = z.object({ count: Count.describe(`Stops at ${MAX_COUNTED_REQUESTS}`) })
export type RequestCount = z.infer<typeof RequestCount>

export const Suggestion = Profile.extend({
  reason: z.enum(['network', 'follows_me', 'popular', 'new']),
  followed_by: z.array(Person).describe('Up to two people whom the caller follows, and who follow this one'),
})
export type Suggestion = z.infer<typeof Suggestion>

export const SuggestionQuery = z.object({ limit: z.coerce.number().int().min(1).max(100).default(10) })
