import { invalidFields } from '../../../contracts/errors.ts'
import type { Media } from '../../../contracts/feed/media.ts'
import type { Tx } from '../../../platform/db/database.ts'
import { fromPublicId, type PostRef, toPublicId } from '../posts/post-ref.ts'
import type { PostRow } from '../posts/tables.ts'
import type { FeedTables } from '../schema.ts'
import { keepImage } from './images.ts'
import type { ImageRef } from './store.ts'
import type { ImageRow } from './tables.ts'

/** What a post's row keeps of each of its images. */
export type Attachment = Pick<ImageRow, 'id' | 'width' | 'height' | 'alt'>

export function attachmentsOf({ media }: Pick<PostRow, 'media'>): Attachment[] {
  return media === null ? [] : JSON.parse(media)
}

/** With `reveals`, its addresses ask to look under a spoiler's cover. */
export function toMedia(ownerId: string, { id, width, height, alt }: Attachment, reveals = false): Media {
  const publicId = toPublicId({ author_id: ownerId, id })
  const url = `/api/v1/media/${publicId}`
  if (reveals)
    return {
      id: publicId,
      url: `${url}?reveal=true`,
      preview_url: `${url}?size=preview&reveal=true`,
      width,
      height,
      alt,
    }
  return { id: publicId, url, preview_url: `${url}?size=preview`, width, height, alt }
}

export function toImageRef(publicId: string): ImageRef | undefined {
  const ref = fromPublicId(publicId)
  return ref && { owner_id: ref.author_id, id: ref.id }
}

/** An image belongs to one post, whose permission it takes. */
export async function attachImages(tx: Tx<FeedTables>, post: PostRef, publicIds: string[]): Promise<Attachment[]> {
  const attached: Attachment[] = []
  for (const [index, publicId] of publicIds.entries()) {
    const ref = toImageRef(publicId)
    const row = ref?.owner_id === post.author_id && (await keepImage(tx, ref, 'post', post.id))
    if (!row) {
      const message = 'This is no upload of yours, or it has expired, or it is already in a post'
      throw invalidFields({ field: `media_ids.${index}`, code: 'media_unavailable', message })
    }
    attached.push({ id: row.id, width: row.width, height: row.height, alt: row.alt })
  }
  return attached
}
