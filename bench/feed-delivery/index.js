import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fromPublicId } from '../../dist/modules/feed/posts/post-ref.js'
import { connectSqlite } from '../../dist/platform/db/sqlite-connection.js'
import { generatedGraph, seededRandom } from '../feed/graphs.js'
import { readPage, scroller } from '../feed/scrolling.js'
import { idOf, textOf } from '../feed/seed.js'
import { cycle, dataFor, startSite } from '../feed/site.js'
import { atRate, createTally, saturate, withClient } from '../harness/client.js'
import { tempFolder } from '../harness/processes.js'

const FOLLOWERS = 1_000_000
/** Of the generated graph: 2,500 people who also follow each other, read and post. */
const COMMUNITY_SCALE = 0.05
const STAR_POSTS = 10
const SECONDS = 20
const PAGES_PER_SECOND = 200
const POSTS_PER_SECOND = 5
const WARM_UP_PAGES = 1000
const GOAL_MS = 5000
const POLL_MS = 20
const MODES = { push: 'all-push', pull: 'all-pull', auto: 'controller' }

/** Everyone is active, and follows the star, who is the last user and has not posted yet. */
function siteOf(scale) {
  const community = generatedGraph(COMMUNITY_SCALE * scale)
  const star = Math.round(FOLLOWERS * scale)
  const onlyStar = Int32Array.of(star)
  const graph = Array.from({ length: star }, (_, user) =>
    user < community.length ? Int32Array.of(...community[user], star) : onlyStar,
  )
  graph.push([])
  return { graph, star, authors: community.length, readers: [...community.keys(), star], active: [...graph.keys()] }
}

/** Watches the database itself, and not what the server says of it. */
function watchInboxes(dataDir) {
  const db = connectSqlite(join(dataDir, 'tokiba.db'))
  db.exec('pragma query_only = on; pragma busy_timeout = 5000')
  const state = db.prepare('select state from deliveries where author_id = ? and post_id = ?')
  const entries = db.prepare(`
    select count(*) as followers, count(post_id) as reached
    from followers left join inbox_entries on viewer_id = follower_id and post_id = ?2 where followers.author_id = ?1`)
  const entriesBy = db.prepare('select count(*) as count from inbox_entries where author_id = ?')
  return {
    /** False if the post is left to be pulled, or the time is up. */
    async arrival({ author_id, id }, isOver) {
      while (state.get(author_id, id).state === 'waiting' && !isOver()) await sleep(POLL_MS)
      if (state.get(author_id, id).state !== 'pushed') return false
      const { followers, reached } = entries.get(author_id, id)
      if (reached !== followers) throw new Error(`A delivered post is in ${reached} of ${followers} inboxes`)
      return true
    },
    countEntriesBy: (user) => entriesBy.get(idOf(user)).count,
    close: () => db.close(),
  }
}

/** The star posts in a row at the start, while readers scroll and ordinary people post. */
async function replay(call, { tokens }, { star, authors }, inboxes, scale) {
  const random = seededRandom(6)
  const post = (user) => call(tokens.get(user), 'POST', '/posts', { text: textOf(random) })
  const nextAuthor = cycle([...Array(authors).keys()])
  await saturate(4, [...tokens.values()].slice(0, WARM_UP_PAGES * scale), (token) => readPage(call, { token }))

  const endsAt = performance.now() + SECONDS * 1000 + GOAL_MS
  const arrivals = createTally()
  const watched = []
  async function postAndWatch() {
    const sentAt = performance.now()
    const ref = fromPublicId((await post(nextAuthor())).id)
    const arriving = inboxes.arrival(ref, () => performance.now() > endsAt)
    watched.push(arriving.then((hasArrived) => hasArrived && arrivals.note(sentAt)))
  }
  const [starPosts, reads, posts] = await Promise.all([
    saturate(1, Array(STAR_POSTS).fill(star), post),
    atRate({ perSecond: PAGES_PER_SECOND * scale, seconds: SECONDS }, scroller(call, tokens)),
    atRate({ perSecond: POSTS_PER_SECOND, seconds: SECONDS }, postAndWatch),
  ])
  await Promise.all(watched)
  const { items } = await call(tokens.get(0), 'GET', '/feed?order=latest&limit=100')
  const starShown = starPosts.filter(({ id }) => items.some((item) => item.id === id)).length
  return { reads, posts, arrivals: arrivals.sum(), starShown }
}

async function measureMode(delivery, site, options) {
  const dataDir = await dataFor('delivery', site, options)
  const tokiba = await startSite(dataDir, site, { ...options, delivery })
  const inboxes = watchInboxes(dataDir)
  const result = await withClient(tokiba.port, (call) => replay(call, tokiba, site, inboxes, options.scale))
  const figures = { ...result, writes: await tokiba.countWrites(), starWrites: inboxes.countEntriesBy(site.star) }
  inboxes.close()
  await tokiba.stop()
  await rm(dataDir, { recursive: true })
  return figures
}

function describe({ writes, starWrites, reads, posts, arrivals }, followers) {
  const arrived = arrivals.count > 0 ? `, p99 ${Math.round(arrivals.p99Ms)} ms` : ''
  return [
    `${writes} inbox writes, ${starWrites} of them for the star's ${followers * STAR_POSTS} deliveries`,
    `reading p99 ${reads.p99Ms.toFixed(1)} ms`,
    `posting p99 ${posts.p99Ms.toFixed(1)} ms`,
    `${arrivals.count} of ${posts.count} ordinary posts pushed${arrived}`,
  ].join('; ')
}

export async function run(options) {
  const site = siteOf(options.scale)
  const keep = options.keep ?? (await tempFolder())
  const modes = {}
  for (const [mode, name] of Object.entries(MODES)) {
    modes[mode] = await measureMode(mode, site, { ...options, keep })
    console.error(`${name}: ${describe(modes[mode], site.star)}`)
  }
  const { starWrites, arrivals, posts } = modes.auto
  const shown = Math.min(...Object.values(modes).map((mode) => mode.starShown))
  return {
    figures: { scale: options.scale, ...modes },
    goals: [
      {
        isMet: starWrites === 0,
        text: `${STAR_POSTS} posts to ${site.star} followers made ${starWrites} inbox writes; none`,
      },
      {
        isMet: arrivals.count === posts.count && arrivals.maxMs < GOAL_MS,
        text: `${arrivals.count} of ${posts.count} ordinary posts reached every inbox, the slowest in ${Math.round(arrivals.maxMs)} ms; all, within ${GOAL_MS} ms`,
      },
      { isMet: shown === STAR_POSTS, text: `a follower reads ${shown} of the star's posts in the worst mode; all` },
    ],
  }
}
