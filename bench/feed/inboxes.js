import { setTimeout as sleep } from 'node:timers/promises'
import { fromPublicId } from '../../dist/modules/feed/posts/post-ref.js'

const POLL_MS = 20
/** A long queue makes a look dear, so the pause after one is at least this many times as long. */
const PAUSE_FACTOR = 10

/** Written as its partial index is. */
const UNPUSHED = "select post_id, state from deliveries where state != 'pushed'"
/** An inbox that has been cut back past a post no longer holds it. */
const REACH = `
  select count(*) as followers, count(case when post_id is not null or floor_id >= $2 then 1 end) as reached
  from followers
  left join inboxes on inboxes.viewer_id = follower_id
  left join inbox_entries on inbox_entries.viewer_id = follower_id and post_id = $2
  where followers.author_id = $1`

/** Gives the number of the author's followers, and throws unless the post is in the inbox of each. */
export async function checkReach(db, { author_id, id }) {
  const [{ followers, reached }] = await db.query(REACH, [author_id, id])
  if (reached !== followers) throw new Error(`A delivered post is in ${reached} of ${followers} inboxes`)
  return reached
}

/**
 * Watches the database itself, and not what the server says of it, while `work(watch)` runs and for at most `graceMs`
 * more. `watch(publicId)` gives a record of a stored post. That gains `arrivedAt` once its fan-out is seen to have
 * ended, and never if the post is left to be pulled. Of one arrival in `checkEvery`, the entries are counted at once.
 */
export async function watchingInboxes(db, { graceMs, checkEvery = 1 }, work) {
  const pending = new Set()
  let endsAt
  let arrivals = 0
  function watch(publicId) {
    const post = fromPublicId(publicId)
    pending.add(post)
    return post
  }

  async function look() {
    // A post that is stored during the query may be missing from its answer.
    const [posts, askedAt] = [[...pending], performance.now()]
    const states = new Map((await db.query(UNPUSHED)).map((row) => [row.post_id, row.state]))
    const seenAt = performance.now()
    for (const post of posts.filter(({ id }) => states.get(id) !== 'waiting')) {
      pending.delete(post)
      if (states.has(post.id)) continue
      post.arrivedAt = seenAt
      if (arrivals++ % checkEvery === 0) await checkReach(db, post)
    }
    return seenAt - askedAt
  }

  async function keepLooking() {
    while (endsAt === undefined || (pending.size > 0 && performance.now() < endsAt)) {
      const tookMs = pending.size > 0 ? await look() : 0
      await sleep(Math.max(POLL_MS, PAUSE_FACTOR * tookMs))
    }
  }

  const working = work(watch).finally(() => (endsAt = performance.now() + graceMs))
  return (await Promise.all([working, keepLooking()]))[0]
}
