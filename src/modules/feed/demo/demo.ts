import { MINUTE_MS } from '../../../platform/clock.ts'
import type { Tx } from '../../../platform/db/database.ts'
import { createIdMaker } from '../../../platform/ids.ts'
import type { User } from '../../accounts/index.ts'
import type { DemoCast } from '../../site/index.ts'
import type { FeedContext } from '../context.ts'
import { replaceAvatar } from '../graph/edit-profile.ts'
import { storeFollow } from '../graph/follows.ts'
import { holdProfile, updateProfile } from '../graph/store.ts'
import { keepImage, storeImage } from '../media/images.ts'
import type { ImageKind, ImageRow } from '../media/tables.ts'
import { toJsonColumn } from '../posts/json-column.ts'
import { findMentions } from '../posts/mentions.ts'
import { type Draft, storePost } from '../posts/publish.ts'
import { hasEverPosted } from '../posts/store.ts'
import { noteEngagement } from '../ranking/engagement.ts'
import { addToPostCount, insertComment, insertLike } from '../reactions/store.ts'
import type { CommentRow } from '../reactions/tables.ts'
import type { FeedTables } from '../schema.ts'
import type { Picture } from './pictures.ts'
import { SAMPLE_PROFILES, type Sample, samplePosts } from './samples.ts'

const MINUTES_BETWEEN_COMMENTS = 12

/** A sample with all that cannot be done inside a transaction. */
interface Prepared {
  draft: Draft
  images: ImageRow[]
  likerIds: string[]
  comments: CommentRow[]
}

async function draw(feed: FeedContext, owner: User, kind: ImageKind, { svg, alt }: Picture): Promise<ImageRow> {
  const { default: sharp } = await import('sharp')
  return storeImage(feed, owner, await sharp(Buffer.from(svg)).png().toBuffer(), kind, alt)
}

async function prepare(feed: FeedContext, authors: DemoCast['authors'], sample: Sample): Promise<Prepared> {
  const { by, minutesAgo, text, visibility = 'public', pictures = [], likedBy = [] } = sample
  const idAt = createIdMaker()
  const created_at = feed.clock.now() - minutesAgo * MINUTE_MS
  const ref = { author_id: authors[by].id, id: idAt(created_at) }

  const images: ImageRow[] = []
  for (const picture of pictures) images.push(await draw(feed, authors[by], 'post', picture))
  const media = images.map(({ id, width, height, alt }) => ({ id, width, height, alt }))

  const comments: CommentRow[] = []
  for (const [who, text] of sample.comments ?? []) {
    const writtenAt = created_at + (comments.length + 1) * MINUTES_BETWEEN_COMMENTS * MINUTE_MS
    comments.push({
      author_id: ref.author_id,
      post_id: ref.id,
      id: idAt(writtenAt),
      user_id: authors[who].id,
      text,
      mentions: toJsonColumn(await findMentions(feed, text)),
      idempotency_key: null,
      created_at: writtenAt,
    })
  }

  const draft = { ...ref, text, visibility, created_at, media, mentions: await findMentions(feed, text) }
  return { draft, images, likerIds: likedBy.map((who) => authors[who].id), comments }
}

async function store(feed: FeedContext, tx: Tx<FeedTables>, prepared: Prepared): Promise<void> {
  const { draft, images, likerIds, comments } = prepared
  for (const image of images) await keepImage(tx, image, 'post', draft.id)
  const post = await storePost(feed, tx, draft)
  for (const user_id of likerIds) {
    await insertLike(tx, { author_id: post.author_id, post_id: post.id, user_id, id: feed.newId() })
    await noteEngagement(feed, tx, { viewerId: user_id, post, kind: 'like' })
  }
  for (const comment of comments) await insertComment(tx, comment)
  await addToPostCount(tx, post, 'like_count', likerIds.length)
  await addToPostCount(tx, post, 'comment_count', comments.length)
}

/** Returns how many posts it added: all the samples, or none if the sample authors have ever posted. */
export async function addSamples(feed: FeedContext, { authors, admin }: DemoCast): Promise<number> {
  const authorIds = authors.map((author) => author.id).toSorted()
  for (const follower_id of admin ? [...authorIds, admin.id] : authorIds) {
    for (const author_id of authorIds) {
      if (author_id !== follower_id) await storeFollow(feed, { follower_id, author_id })
    }
  }
  if (await hasEverPosted(feed.db.primary, authorIds)) return 0

  const posts: Prepared[] = []
  for (const sample of samplePosts((who) => `@${authors[who].username}`))
    posts.push(await prepare(feed, authors, sample))
  const profiles = await Promise.all(
    SAMPLE_PROFILES.map(async ({ who, bio, face }) => ({
      bio,
      avatar: await draw(feed, authors[who], 'avatar', { svg: face, alt: '' }),
    })),
  )

  return feed.db.transaction(async (tx) => {
    // Of two runs at once, the second waits here and then sees the posts of the first. Its images are swept away.
    for (const id of authorIds) await holdProfile(tx, id)
    if (await hasEverPosted(tx, authorIds)) return 0
    for (const { bio, avatar } of profiles) {
      await updateProfile(tx, avatar.owner_id, { bio })
      await replaceAvatar(feed, tx, avatar.owner_id, avatar.id)
      await keepImage(tx, avatar, 'avatar')
    }
    for (const post of posts) await store(feed, tx, post)
    return posts.length
  })
}
