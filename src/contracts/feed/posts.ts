import { z } from 'zod'
import { Person } from '../accounts.ts'
import { Id, Time } from '../common.ts'
import { countGraphemes } from '../graphemes.ts'

export const MAX_POST_GRAPHEMES = 2000
/** One grapheme can be of any length. This leaves room for a post made only of family emoji. */
export const MAX_POST_BYTES = 65_536

export const VISIBILITIES = ['public', 'followers', 'private'] as const
export const Visibility = z.enum(VISIBILITIES)
export type Visibility = z.infer<typeof Visibility>

const PostText = z
  .string()
  .refine((text) => new TextEncoder().encode(text).length <= MAX_POST_BYTES, {
    message: `Use at most ${MAX_POST_BYTES} bytes of UTF-8`,
    params: { code: 'too_many_bytes', limit: MAX_POST_BYTES },
    abort: true,
  })
  .refine((text) => text.trim() !== '', { message: 'This may not be empty', params: { code: 'required' }, abort: true })
  .refine((text) => countGraphemes(text, MAX_POST_GRAPHEMES + 1) <= MAX_POST_GRAPHEMES, {
    message: `Use at most ${MAX_POST_GRAPHEMES} characters`,
    params: { code: 'too_long', limit: MAX_POST_GRAPHEMES },
  })
  .describe(`Plain text of up to ${MAX_POST_GRAPHEMES} graphemes and ${MAX_POST_BYTES} bytes`)

export const NewPost = z.strictObject({
  text: PostText,
  visibility: Visibility.default('public'),
  media_ids: z.array(Id).max(0, 'Posts cannot carry media: leave this empty').optional().describe('Must be empty'),
})
export type NewPost = z.infer<typeof NewPost>

export const NewPostHeaders = z.looseObject({
  'idempotency-key': z.string().min(1).max(255).optional().describe('A repeat with this key gives the same post'),
})

export const Post = z.object({
  id: Id,
  author: Person,
  text: z.string(),
  visibility: Visibility,
  version: z.number().int().describe('Rises with each change of the post'),
  created_at: Time,
  like_count: z.number().int(),
  comment_count: z.number().int(),
  liked_by_me: z.boolean(),
})
export type Post = z.infer<typeof Post>
