import { z } from 'zod'
import { Person } from '../accounts.ts'
import { PostCard } from '../activity.ts'
import { Count, Id, PageQuery, pageOf, Time } from '../common.ts'
import { countGraphemes } from '../graphemes.ts'
import { MAX_POST_IMAGES, Media } from './media.ts'
import { Author, BlockedLinks } from './people.ts'

export const MAX_POST_GRAPHEMES = 2000
/** One grapheme can be of any length. This leaves room for a post made only of family emoji. */
export const MAX_POST_BYTES = 65_536
export const MAX_METADATA_BYTES = 4096
export const MAX_METADATA_DEPTH = 8

export const VISIBILITIES = ['public', 'followers', 'private'] as const
export const Visibility = z.enum(VISIBILITIES)
export type Visibility = z.infer<typeof Visibility>

const fitsIn = (text: string, bytes: number): boolean =>
  text.length <= bytes && new TextEncoder().encode(text).length <= bytes

const nestsWithin = (value: unknown, depth: number): boolean =>
  typeof value !== 'object' ||
  value === null ||
  (depth > 0 && Object.values(value).every((child) => nestsWithin(child, depth - 1)))

/** Of a post or a comment. */
export const WrittenText = z
  .string()
  .refine((text) => fitsIn(text, MAX_POST_BYTES), {
    message: `Use at most ${MAX_POST_BYTES} bytes of UTF-8`,
    params: { code: 'too_many_bytes', limit: MAX_POST_BYTES },
    abort: true,
  })
  .refine((text) => countGraphemes(text, MAX_POST_GRAPHEMES + 1) <= MAX_POST_GRAPHEMES, {
    message: `Use at most ${MAX_POST_GRAPHEMES} characters`,
    params: { code: 'too_long', limit: MAX_POST_GRAPHEMES },
  })
  .describe(`Up to ${MAX_POST_GRAPHEMES} graphemes and ${MAX_POST_BYTES} bytes. It is never HTML`)

const JsonObject = z.record(z.string(), z.unknown())

export const Metadata = JsonObject.refine((value) => nestsWithin(value, MAX_METADATA_DEPTH), {
  message: `Nest at most ${MAX_METADATA_DEPTH} levels deep`,
  params: { code: 'too_big', limit: MAX_METADATA_DEPTH },
  abort: true,
})
  .refine((value) => fitsIn(JSON.stringify(value), MAX_METADATA_BYTES), {
    message: `Use at most ${MAX_METADATA_BYTES} bytes of JSON`,
    params: { code: 'too_many_bytes', limit: MAX_METADATA_BYTES },
  })
  .describe(`Your own data, up to ${MAX_METADATA_BYTES} bytes. Whoever may see the post can read it`)
export type Metadata = z.infer<typeof Metadata>

export const Subject = z
  .string()
  .min(1)
  .max(200)
  .describe('What the post is about, as `problem:ID`. Only those who may see that thing now get the post')

export const SubjectName = z.object({
  title: z.string(),
  titles: z.record(z.string(), z.string()).describe('The title by language'),
  path: z.string().nullable().describe('Its page under /app, if the reader has one'),
  is_open: z.boolean().describe('Whether everyone may get posts about it now'),
})
export type SubjectName = z.infer<typeof SubjectName>

export const SubjectQuery = PageQuery.extend({ subject: Subject })
export type SubjectQuery = z.infer<typeof SubjectQuery>

export const EMPTY_POST = { message: 'Write something or add an image', code: 'required' }

export const NewPost = z
  .strictObject({
    text: WrittenText.default(''),
    visibility: Visibility.default('public'),
    media_ids: z
      .array(Id)
      .max(MAX_POST_IMAGES, `Add at most ${MAX_POST_IMAGES} images`)
      .optional()
      .describe('Your uploads that are in no post yet'),
    subject: Subject.nullish(),
    is_spoiler: z.boolean().optional().describe('Covers the post. It needs a subject, and is then true by default'),
    metadata: Metadata.nullish(),
  })
  .refine(({ text, media_ids }) => text.trim() !== '' || Boolean(media_ids?.length), {
    path: ['text'],
    message: EMPTY_POST.message,
    params: { code: EMPTY_POST.code },
  })
export type NewPost = z.infer<typeof NewPost>

export const PostChange = z.strictObject({
  text: WrittenText.optional(),
  visibility: Visibility.optional(),
  is_spoiler: z.boolean().optional(),
  metadata: Metadata.nullish(),
})
export type PostChange = z.infer<typeof PostChange>

export const NewPostHeaders = z.looseObject({
  'idempotency-key': z.string().min(1).max(255).optional().describe('A repeat with this key makes nothing new'),
})

export const Mention = Person.pick({ id: true, username: true })
export type Mention = z.infer<typeof Mention>

export const Post = z.object({
  id: Id,
  author: Author,
  blocked_links: BlockedLinks,
  text: z.string(),
  visibility: Visibility,
  version: Count.describe('Rises with each change of the post'),
  created_at: Time,
  edited_at: Time.nullable().describe('When its text or an alt text last changed'),
  media: z.array(Media),
  mentions: z.array(Mention).describe('The accounts that its text names'),
  subject: z.string().nullable(),
  about: SubjectName.nullable().describe('Names the subject, if the reader may know of it'),
  is_spoiler: z.boolean(),
  is_covered: z
    .boolean()
    .describe(
      'Its text, media, mentions and metadata are left out, until the reader solves the problem or gives `reveal`',
    ),
  metadata: JsonObject.nullable(),
  card: PostCard.nullable(),
  like_count: Count,
  comment_count: Count,
  liked_by_me: z.boolean(),
})
export type Post = z.infer<typeof Post>

export const PostPage = pageOf(Post).extend({
  degraded: z.array(z.string()).describe('Holds `subjects` when posts are missing or covered because the judge failed'),
})
export type PostPage = z.infer<typeof PostPage>
