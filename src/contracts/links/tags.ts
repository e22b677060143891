import { z } from 'zod'
import { Count, PageQuery } from '../common.ts'

export const MAX_TAGS = 20
export const MAX_TAG_CHARACTERS = 50

/** Commas and bars separate tags in forms and files. */
export const Tag = z
  .string()
  .trim()
  .min(1)
  .max(MAX_TAG_CHARACTERS, { abort: true })
  .normalize('NFC')
  .refine((tag) => !/[,|\p{Cc}]/u.test(tag), {
    message: 'A tag may not hold "," or "|" or a line break',
    params: { code: 'tag_format' },
  })

export const Tags = z.array(Tag).max(MAX_TAGS)

const SharedDomain = z.string().trim().max(300).optional().describe('A custom domain, for the tags of all its links')

export const TagsQuery = PageQuery.extend({ domain: SharedDomain })
export type TagsQuery = z.infer<typeof TagsQuery>

export const TagQuery = z.object({ tag: Tag, domain: SharedDomain })
export type TagQuery = z.infer<typeof TagQuery>

export const TagChange = z.object({ name: Tag.describe('If a tag of this name exists, the two become one') })

export const TagCount = z.object({ name: z.string(), link_count: Count })
export type TagCount = z.infer<typeof TagCount>

export const TagProgress = z.object({
  is_done: z.boolean().describe('False when the tag has so many links that the rest are changed in the background'),
})
export type TagProgress = z.infer<typeof TagProgress>
