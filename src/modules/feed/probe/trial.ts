import { setTimeout as sleep } from 'node:timers/promises'
import { Refusal } from '../../../contracts/errors.ts'
import type { Post, Visibility } from '../../../contracts/feed/posts.ts'
import type { FeedContext } from '../context.ts'
import { block } from '../graph/blocks.ts'
import { storeFollow, unfollow } from '../graph/follows.ts'
import { editPost } from '../posts/edit.ts'
import { deletePost, listPostsBy, readPost } from '../posts/posts.ts'
import { publishPost } from '../posts/publish.ts'
import { readFeed } from '../timeline/timeline.ts'
import { type Cast, newCast } from './cast.ts'
import { countInboxEntries } from './store.ts'

const DELIVERY_CHECKS = 50
const DELIVERY_CHECK_MS = 100
const TEXTS = ['Probe 1', 'Probe 2']
const limit = 20

interface Scene extends Cast {
  feed: FeedContext
  postIds: string[]
  /** After the first post of a ranked feed. */
  cursor: string
}

/** Each hides the author's posts from the reader. */
export const CHANGES = {
  restrict: {
    visibility: 'followers',
    make: ({ feed, author, postIds }) =>
      Promise.all(postIds.map((id) => editPost(feed, author, id, { visibility: 'private' }))),
  },
  unfollow: { visibility: 'followers', make: ({ feed, author, reader }) => unfollow(feed, reader, author.id) },
  block: { visibility: 'public', make: ({ feed, author, reader }) => block(feed, author, reader.id) },
  delete: {
    visibility: 'followers',
    make: ({ feed, author, postIds }) => Promise.all(postIds.map((id) => deletePost(feed, author, id))),
  },
} satisfies Record<string, { visibility: Visibility; make(scene: Scene): Promise<unknown> }>
export type Change = keyof typeof CHANGES

function noneIfMissing(error: unknown): Post[] {
  if (error instanceof Refusal && error.code === 'post_not_found') return []
  throw error
}

/** What the reader is shown, by the code behind each route. */
export const PATHS = {
  post: async ({ feed, reader, postIds }) =>
    (await Promise.all(postIds.map((id) => readPost(feed, reader, id).catch(noneIfMissing)))).flat(),
  profile: async ({ feed, reader, author }) => (await listPostsBy(feed, reader, author.id, { limit })).items,
  scroll: async ({ feed, reader, cursor }) => (await readFeed(feed, reader, { order: 'ranked', limit, cursor })).items,
  latest: async ({ feed, reader }) => (await readFeed(feed, reader, { order: 'latest', limit })).items,
  ranked: async ({ feed, reader }) => (await readFeed(feed, reader, { order: 'ranked', limit })).items,
} satisfies Record<string, (scene: Scene) => Promise<Post[]>>
export type Path = keyof typeof PATHS

/** So that the reader's inbox holds the posts. A slow queue is no failure: reads pull what is not delivered. */
async function awaitDelivery({ db }: FeedContext, { reader }: Cast, signal: AbortSignal): Promise<void> {
  for (let check = 0; check < DELIVERY_CHECKS; check++) {
    if ((await countInboxEntries(db.primary, reader.id)) === TEXTS.length) return
    await sleep(DELIVERY_CHECK_MS, undefined, { signal })
  }
}

async function setScene(real: FeedContext, visibility: Visibility, signal: AbortSignal): Promise<Scene> {
  const cast = newCast(real.newId)
  const { author, reader, directory } = cast
  const feed = { ...real, directory }
  await storeFollow(feed, { follower_id: reader.id, author_id: author.id })
  // Only active readers are delivered to.
  await readFeed(feed, reader, { order: 'latest', limit })
  const postIds: string[] = []
  for (const text of TEXTS) postIds.push((await publishPost(feed, author, { text, visibility })).id)
  await awaitDelivery(feed, cast, signal)
  const { next_cursor: cursor } = await readFeed(feed, reader, { order: 'ranked', limit: 1 })
  if (!cursor) throw new Error('The ranked feed ended before the second post')
  return { ...cast, feed, postIds, cursor }
}

/** Reports each path that still shows a post after the change. Throws if a path did not show it before. */
export async function runTrial(
  feed: FeedContext,
  change: Change,
  signal: AbortSignal,
  onLeak: (path: Path) => void,
): Promise<void> {
  const scene = await setScene(feed, CHANGES[change].visibility, signal)
  const paths = Object.keys(PATHS) as Path[]
  const shows = async (path: Path): Promise<boolean> =>
    (await PATHS[path](scene)).some(({ id }) => scene.postIds.includes(id))
  for (const path of paths) {
    if (!(await shows(path))) throw new Error(`The path "${path}" did not show a post that the reader may see`)
  }
  await CHANGES[change].make(scene)
  for (const path of paths) if (await shows(path)) onLeak(path)
}
