import { readFileSync } from 'node:fs'
import { gunzipSync } from 'node:zlib'

const CANDIDATES = 500

/** A gzipped CSV of `unix_time,item,user`, in order of time. */
export function readShareLog(path) {
  const lines = gunzipSync(readFileSync(path)).toString().trim().split('\n').slice(1)
  const shares = lines.map((line) => line.trim().split(','))
  return shares.map(([time, item, user]) => ({ atMs: time * 1000, item, user })).sort((a, b) => a.atMs - b.atMs)
}

/**
 * Replays the log. An item is a post by its first sharer, and each later share is a like. For every `step`th share
 * from `from` up to `to`, yields the newest 500 posts that the user has not shared, as they stood just before, if
 * the shared one is among them.
 */
export function* replay(shares, { from, to, step }, fadedAffinity) {
  const posts = []
  const byItem = new Map()
  const users = new Map()
  for (const [index, { atMs, item, user }] of shares.slice(0, to).entries()) {
    if (!users.has(user)) users.set(user, { shared: new Set(), affinities: new Map() })
    const { shared, affinities } = users.get(user)
    const post = byItem.get(item)
    if (post && index >= from && index % step === 0) {
      const open = posts.filter((each) => !shared.has(each)).slice(-CANDIDATES)
      const candidates = open.reverse().map(({ id, author, createdAt, likes }) => {
        const tie = affinities.get(author)
        const affinity = tie ? fadedAffinity(tie.points, atMs - tie.atMs) : 0
        const ageMs = atMs - createdAt
        return { id, author_id: author, source: 'following', ageMs, affinity, dismissals: 0, isSeen: false, likes }
      })
      if (open.includes(post)) yield { candidates, sharedId: post.id }
    }
    if (!post) {
      posts.push({ id: String(posts.length).padStart(8, '0'), author: user, createdAt: atMs, likes: 0 })
      byItem.set(item, posts.at(-1))
    } else if (!shared.has(post)) {
      post.likes++
      affinities.set(post.author, { points: (affinities.get(post.author)?.points ?? 0) + 1, atMs })
    }
    shared.add(byItem.get(item))
  }
}

/** The ordering stages of a first page. `order` is the module of that name. */
export async function rankWith(order, ranker, candidates) {
  const light = order.lightPass(ranker, candidates, CANDIDATES)
  const head = light.slice(0, order.FULLY_SCORED).map(({ candidate }) => candidate)
  const features = head.map(({ likes }) => ({ likes, comments: 0, quality: 1 }))
  const scored = await order.fullScore(ranker, head, features, '')
  return order.diversify([...scored, ...light.slice(head.length)]).map(({ candidate }) => candidate)
}

export async function measure(cases, rank) {
  const ranks = []
  for (const { candidates, sharedId } of cases)
    ranks.push(1 + (await rank(candidates)).findIndex(({ id }) => id === sharedId))
  const mean = (of) => ranks.reduce((sum, place) => sum + of(place), 0) / ranks.length
  return { cases: ranks.length, hitAt20: mean((place) => Number(place <= 20)), mrr: mean((place) => 1 / place) }
}
