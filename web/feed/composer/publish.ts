import type { Media } from '../../../src/contracts/feed/media.ts'
import type { Post, Visibility } from '../../../src/contracts/feed/posts.ts'
import { ApiError, api, apiPath } from '../../kit/api.ts'
import { randomKey } from '../../kit/random-key.ts'
import type { Topic } from '../subjects/subject-fields.tsx'

export interface Draft {
  text: string
  visibility: Visibility
  media: Media[]
  topic?: Topic | undefined
  /** True unless it was unset. It counts only with a topic. */
  isSpoiler?: boolean
  /** Changes with the draft and is saved with it, so sending again after a lost answer or a reload posts once. */
  key: string
}

export async function saveAltTexts(media: Media[]): Promise<void> {
  await Promise.all(media.map(({ id, alt }) => api.patch(apiPath`/media/${id}`, { alt })))
}

export async function publish({ text, visibility, media, topic, isSpoiler = true, key }: Draft): Promise<Post> {
  await saveAltTexts(media)
  const about = topic && { subject: topic.subject, is_spoiler: isSpoiler }
  const body = { text: text.trim(), visibility, media_ids: media.map(({ id }) => id), ...about }
  const send = (idempotencyKey: string): Promise<Post> =>
    api.post('/posts', body, { headers: { 'idempotency-key': idempotencyKey } })
  try {
    return await send(key)
  } catch (error) {
    // The draft did arrive once, and that post was deleted since.
    if (error instanceof ApiError && error.code === 'post_not_found') return send(randomKey())
    throw error
  }
}
