import { z } from 'zod'
import { Count, Id } from '../common.ts'

export const MAX_POST_IMAGES = 4
export const MAX_IMAGE_BYTES = 16 * 1024 ** 2
/** Room for a photo of 50 megapixels. */
export const MAX_IMAGE_PIXELS = 52_000_000
export const MAX_IMAGE_SIDE = 16_000
export const MAX_ALT_LENGTH = 1500
export const IMAGE_TYPES = ['image/jpeg', 'image/png', 'image/webp', 'image/gif', 'image/avif'] as const

export const Alt = z.string().trim().max(MAX_ALT_LENGTH).describe('Describes the image to those who cannot see it')

export const Media = z.object({
  id: Id,
  url: z.string().describe('A path on this server. It needs the same permission as the post'),
  preview_url: z.string().describe('The same image, smaller'),
  width: Count,
  height: Count,
  alt: z.string(),
})
export type Media = z.infer<typeof Media>

export const MediaChange = z.strictObject({ alt: Alt })

export const ImageSize = z.enum(['full', 'preview'])
export type ImageSize = z.infer<typeof ImageSize>
export const RevealQuery = z.object({
  reveal: z.stringbool().default(false).describe('Looks under the cover of a spoiler. It opens no hidden post'),
})
export type RevealQuery = z.infer<typeof RevealQuery>
export const MediaQuery = RevealQuery.extend({ size: ImageSize.default('full') })
