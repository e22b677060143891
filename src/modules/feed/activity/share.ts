import type { CardSource } from '../../../contracts/activity.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import type { Tx } from '../../../platform/db/database.ts'
import type { FeedContext } from '../context.ts'
import { toJsonColumn } from '../posts/json-column.ts'
import { storePost } from '../posts/publish.ts'
import { holdLivePost, updateLivePost } from '../posts/store.ts'
import type { FeedTables } from '../schema.ts'
import { claimItem, findSharers, holdSharer, updateSharer } from './store.ts'
import type { SharerRow } from './tables.ts'

export const SOLVES_PER_DIGEST = 50

/** A problem that these people have solved, or a contest in which they have a result. */
export interface Achievement {
  kind: 'solves' | 'result'
  id: string
  userIds: string[]
  atMs: number
}

function isShared(sharer: SharerRow, { kind, atMs }: Achievement): boolean {
  const since = kind === 'solves' ? sharer.solves_since : sharer.results_since
  return since !== null && since <= atMs
}

async function postCard(feed: FeedContext, tx: Tx<FeedTables>, author_id: string, card: CardSource): Promise<string> {
  const draft = { author_id, id: feed.newId(), text: '', created_at: feed.clock.now(), card }
  return (await storePost(feed, tx, { ...draft, visibility: 'followers' })).id
}

/** It keeps its place in every timeline. False when there is no digest with room from the last 24 hours. */
async function growDigest(
  feed: FeedContext,
  tx: Tx<FeedTables>,
  { author_id, digest_id }: SharerRow,
  problemId: string,
): Promise<boolean> {
  const digest = digest_id === null ? undefined : await holdLivePost(tx, { author_id, id: digest_id })
  if (!digest?.card || digest.created_at + DAY_MS <= feed.clock.now()) return false
  // Its author opened what it held then. Later solves are shared only with followers.
  if (digest.visibility === 'public') return false
  const { kind, ids }: CardSource = JSON.parse(digest.card)
  if (ids.length >= SOLVES_PER_DIGEST) return false
  await updateLivePost(tx, digest, {
    card: toJsonColumn({ kind, ids: [...ids, problemId] }),
    version: digest.version + 1,
  })
  return true
}

/** Tells the followers of those who had chosen to share by then. Safe to repeat and to race. */
export async function shareAchievement(feed: FeedContext, achievement: Achievement): Promise<void> {
  const { kind, id, userIds } = achievement
  const sharers = (await findSharers(feed.db.primary, userIds)).filter((sharer) => isShared(sharer, achievement))
  for (const { author_id } of sharers) {
    await feed.db.transaction(async (tx) => {
      const sharer = await holdSharer(tx, author_id)
      if (!sharer || !isShared(sharer, achievement) || !(await claimItem(tx, { author_id, item_id: id }))) return
      if (kind === 'solves' && (await growDigest(feed, tx, sharer, id))) return
      const postId = await postCard(feed, tx, author_id, { kind, ids: [id] })
      if (kind === 'solves') await updateSharer(tx, author_id, { digest_id: postId })
    })
  }
}
