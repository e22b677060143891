import { Refusal } from '../../../contracts/errors.ts'
import type { Media } from '../../../contracts/feed/media.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { revisePost } from '../posts/edit.ts'
import { exactCheck } from '../posts/exact-check.ts'
import { requireUncovered } from '../subjects/cover.ts'
import { attachmentsOf, toImageRef, toMedia } from './attachments.ts'
import { findImage, updateImage } from './store.ts'
import type { ImageRow } from './tables.ts'

/** An image is as visible as its post, and until it has one only its owner sees it. Hidden is refused as missing. */
export async function requireVisibleImage(
  feed: FeedContext,
  viewer: User | undefined,
  publicId: string,
  reveals = false,
): Promise<ImageRow> {
  const ref = toImageRef(publicId)
  const row = ref && (await findImage(feed.db.primary, ref))
  if (row?.kind !== 'post' || row.state === 'discarded') throw new Refusal('media_not_found')
  const [post] = row.post_id ? await exactCheck(feed, viewer, [{ author_id: row.owner_id, id: row.post_id }]) : []
  if (row.post_id ? !post : row.owner_id !== viewer?.id) throw new Refusal('media_not_found')
  if (post && !reveals) await requireUncovered(feed, viewer, post.row)
  return row
}

export async function changeAlt(feed: FeedContext, user: User, publicId: string, alt: string): Promise<Media> {
  const { owner_id, id } = await requireVisibleImage(feed, user, publicId)
  if (owner_id !== user.id) throw new Refusal('forbidden', 'Only its owner may describe an image')
  await feed.postLimit.consume(user.id)
  return feed.db.transaction(async (tx) => {
    const image = await updateImage(tx, { owner_id, id }, { alt })
    if (!image) throw new Refusal('media_not_found')
    if (image.post_id) {
      await revisePost(feed, tx, { author_id: owner_id, id: image.post_id }, (post) => ({
        media: JSON.stringify(attachmentsOf(post).map((each) => (each.id === id ? { ...each, alt } : each))),
      }))
    }
    return toMedia(owner_id, image)
  })
}
