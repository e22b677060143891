import type { Blobs } from '../../../platform/blobs/blobs.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'
import type { RateLimit } from '../../../platform/limits/rate-limits.ts'
import type { ModuleDeps, Notify } from '../../site/index.ts'
import type { CardPort } from '../activity/port.ts'
import type { SubjectPorts } from '../subjects/ports.ts'
import type { LinkPort } from './written-links.ts'

/** A notice outlives the permission to read a post, so it names a person and never quotes a text. */
type NotifyOfPerson = Notify<{ name: string; username: string }>

export interface PostsContext extends SubjectPorts {
  linkPort?: LinkPort
  blobs: Blobs
  imageQuotaBytes: number
  uploadLimit: RateLimit
  likeLimit: RateLimit
  commentLimit: RateLimit
  cards?: CardPort
  onSubjectsFailed(error: unknown): void
  postNotices: Record<'mention' | 'commentMention' | 'comment', NotifyOfPerson>
}

export function createPostsContext({ platform, notifications }: ModuleDeps): PostsContext {
  const limit = (things: string, allowed: number): RateLimit =>
    platform.rateLimit({
      name: `feed.${things}`,
      allowed,
      windowMs: 10 * MINUTE_MS,
      message: `Too many ${things} from this account`,
    })
  return {
    blobs: platform.blobs,
    imageQuotaBytes: platform.settings.feed.imageQuotaBytes,
    uploadLimit: limit('uploads', 100),
    likeLimit: limit('likes', 1000),
    commentLimit: limit('comments', 300),
    onSubjectsFailed: (err) => platform.log.error({ err }, 'subjects could not be checked, so their posts are hidden'),
    postNotices: {
      mention: notifications.define('feed.mention', { category: 'mentions' }),
      commentMention: notifications.define('feed.comment_mention', { category: 'mentions' }),
      comment: notifications.define('feed.comment', { category: 'replies' }),
    },
  }
}
