import { defineJob } from '../../../platform/jobs/job.ts'
import { toPerson, type User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { mayNotify } from '../graph/relations.ts'
import { keepShown } from '../reactions/shown.ts'
import { type CommentRef, findComments } from '../reactions/store.ts'
import type { PostsContext } from './context.ts'
import { exactCheck } from './exact-check.ts'
import { mentionsOf } from './mentions.ts'
import { toAbout } from './notice-screen.ts'
import { type PostRef, toPublicId } from './post-ref.ts'
import { findPosts } from './store.ts'

export const announcePostJob = defineJob<PostRef>('feed.announce-post')
export const announceCommentJob = defineJob<CommentRef>('feed.announce-comment')

interface Announcement {
  kind: keyof PostsContext['postNotices']
  post: PostRef
  sender: User
  recipientIds: string[]
  /** The post's or the comment's id. Nobody hears of one occasion twice. */
  occasion: string
}

/** Tells only those who may see the post now, and who have not muted or blocked the sender. */
async function announce(
  feed: FeedContext,
  { kind, post, sender, recipientIds, occasion }: Announcement,
): Promise<void> {
  const told: string[] = []
  for (const user of (await feed.directory.load(recipientIds)).values()) {
    if (user.id === sender.id || user.isSuspended || !(await mayNotify(feed.db.primary, user.id, sender.id))) continue
    let hasFailed = false
    const visible = await exactCheck(feed, user, [post], () => {
      hasFailed = true
    })
    if (visible.length > 0) told.push(user.id)
    // A port that failed has not said no, so the job must be tried again.
    else if (hasFailed) throw new Error('Who may get the post could not be checked')
  }
  if (told.length === 0) return
  const { display_name: name, username } = toPerson(sender)
  const about = toAbout(post, kind === 'mention' ? undefined : occasion)
  const notice = {
    values: { name, username },
    path: `/feed/posts/${toPublicId(post)}`,
    occasion,
    senderId: sender.id,
    about,
  }
  await feed.db.transaction((tx) => feed.postNotices[kind](tx, told, notice))
}

export async function announcePost(feed: FeedContext, post: PostRef): Promise<void> {
  const [[row], sender] = await Promise.all([
    findPosts(feed.db.primary, [post]),
    feed.directory.findById(post.author_id),
  ])
  if (!row || !sender) return
  const recipientIds = mentionsOf(row).map(({ id }) => id)
  await announce(feed, { kind: 'mention', post, sender, recipientIds, occasion: post.id })
}

export async function announceComment(feed: FeedContext, ref: CommentRef): Promise<void> {
  const [shown] = await keepShown(feed, undefined, ref.author_id, await findComments(feed.db.primary, [ref]))
  if (!shown) return
  const common = { post: { author_id: ref.author_id, id: ref.post_id }, sender: shown.user, occasion: ref.id }
  const mentioned = mentionsOf(shown.row).flatMap(({ id }) => (id === ref.author_id ? [] : id))
  await announce(feed, { ...common, kind: 'comment', recipientIds: [ref.author_id] })
  await announce(feed, { ...common, kind: 'commentMention', recipientIds: mentioned })
}
