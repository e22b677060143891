import { expect } from 'vitest'
import { readFeed } from '../../src/modules/feed/timeline/timeline.ts'
import { createMemoryCache } from '../../src/platform/cache/cache.ts'
import { MINUTE_MS } from '../../src/platform/clock.ts'

const SESSION_MS = 30 * MINUTE_MS
/** So long that no stage misses it by chance. */
const NO_DEADLINE_MS = 600_000

/** Readers in the middle of their scrolls. Each page is held to the model as it is at that moment. */
export function actionsOfReaders({ feed, model, drain, seen }) {
  const { reading } = feed
  const { ranker } = reading
  const { deadlinesMs } = reading.limits
  for (const stage of Object.keys(deadlinesMs)) deadlinesMs[stage] = NO_DEADLINE_MS
  const scrolls = new Map()
  let lossCount = 0

  /** The feed as a reader sees it while the queue does all its work right after the reader's nth query. */
  function drainingAfter(queryCount) {
    let count = 0
    const primary = feed.db.primary.withPlugin({
      transformQuery: ({ node }) => node,
      async transformResult({ result }) {
        if (++count === queryCount) await drain()
        return result
      },
    })
    return { ...feed, db: { ...feed.db, primary } }
  }

  function checkItems(viewer, order, scroll, items) {
    for (const { id, text, reason } of items) {
      const post = model.posts.get(id)
      const isOwed = model.isFollowed(viewer, post)
      const isRecommended = order === 'ranked' && !['own', 'following'].includes(reason.source)
      const isDismissed = order === 'ranked' && model.dismissals.has(viewer, post)
      const belongs = isRecommended ? post.visibility === 'public' : isOwed
      if (!model.mayRead(viewer, post)) throw new Error(`Leak in ${order}: ${JSON.stringify(post)}`)
      if (!model.isWelcome(viewer, post) || isDismissed || !belongs) throw new Error(`Unwanted in ${order}: ${id}`)
      if (scroll.shown.has(id)) throw new Error(`Repeat in ${order}: ${id}`)
      if (text !== post.text) throw new Error(`Stale text in ${order}: ${id}`)
      if (isRecommended) seen.add('recommendation')
      scroll.shown.add(id)
    }
  }

  function checkLatest(viewer, scroll, page, limit) {
    const rest = model.latest(viewer).filter(({ id }) => id < (scroll.before ?? '~'))
    expect([page.items.map(({ id }) => id), page.next_cursor !== null]).toEqual([
      rest.slice(0, limit).map(({ id }) => id),
      rest.length > limit,
    ])
    scroll.before = page.items.at(-1)?.id
  }

  /** By its end, a scroll has shown every followed post that stayed in the plain query all along. */
  function checkRanked(viewer, scroll, page) {
    const now = model.latest(viewer).filter((post) => !model.dismissals.has(viewer, post))
    scroll.owed = (scroll.owed ?? now).filter((post) => now.includes(post) && !scroll.shown.has(post.id))
    if (!page.next_cursor && scroll.owed.length > 0) throw new Error(`Missing in ranked: ${scroll.owed[0].id}`)
  }

  /** Reads the next page of the viewer's scroll, and says whether the scroll goes on. */
  async function read(viewer, order, limit, from = feed) {
    const key = viewer.id + order
    const scroll = scrolls.get(key) ?? { shown: new Set(), startMs: feed.clock.now(), lossCount }
    scrolls.delete(key)
    const page = await readFeed(from, viewer, { order, limit, cursor: scroll.cursor }).catch((error) => {
      const mayExpire = scroll.lossCount < lossCount || feed.clock.now() - scroll.startMs >= SESSION_MS
      if (error.code !== 'cursor_expired' || order !== 'ranked' || !mayExpire) throw error
      seen.add('expired cursor')
    })
    if (!page) return false
    checkItems(viewer, order, scroll, page.items)
    if (order === 'latest') checkLatest(viewer, scroll, page, limit)
    else checkRanked(viewer, scroll, page)
    for (const stage of page.degraded) {
      if (stage !== 'ranker' || reading.ranker === ranker) throw new Error(`Degraded for no reason: ${stage}`)
      seen.add('hung ranker')
    }
    if (scroll.cursor) seen.add(`next page of ${order}`)
    if (page.next_cursor) scrolls.set(key, { ...scroll, cursor: page.next_cursor })
    return page.next_cursor !== null
  }

  const readOn = (order) => (viewer, pick) =>
    read(viewer, order, 1 + (pick % 2), pick % 5 === 0 ? drainingAfter((pick >> 3) % 12) : feed)

  return {
    readLatest: readOn('latest'),
    readRanked: readOn('ranked'),
    toggleRanker() {
      const hangs = reading.ranker === ranker
      reading.ranker = hangs ? { ...ranker, score: () => new Promise(() => {}) } : ranker
      deadlinesMs.ranker = hangs ? 0 : NO_DEADLINE_MS
    },
    loseCaches() {
      reading.cache = createMemoryCache(feed.clock)
      reading.caches.clear()
      lossCount++
    },
    async finishScroll(viewer, order) {
      while (await read(viewer, order, 6));
    },
  }
}
