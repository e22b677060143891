import { generatedGraph, seededRandom } from '../feed/graphs.js'
import { watchingInboxes } from '../feed/inboxes.js'
import { readPage, scroller } from '../feed/scrolling.js'
import { idOf, textOf } from '../feed/seed.js'
import { cycle, startSite } from '../feed/site.js'
import { atRate, saturate, withClient } from '../harness/client.js'
import { tempFolder } from '../harness/processes.js'
import { percentile } from '../harness/rounds.js'

const FOLLOWERS = 1_000_000
/** Of the generated graph: 2,500 people who also follow each other, read and post. */
const COMMUNITY_SCALE = 0.05
const STAR_POSTS = 10
/** The load lasts this many times `--seconds`. */
const LENGTH_FACTOR = 10 / 3
const PAGES_PER_SECOND = 200
const POSTS_PER_SECOND = 5
const WARM_UP_PAGES = 1000
const GOAL_MS = 5000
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

/** The star posts in a row at the start, while readers scroll and ordinary people post. */
async function replay(call, { tokens }, { star, authors }, watch, options) {
  const { scale } = options
  const seconds = Math.round(options.seconds * LENGTH_FACTOR)
  const random = seededRandom(6)
  const post = (user) => call(tokens.get(user), 'POST', '/posts', { text: textOf(random) })
  const nextAuthor = cycle([...Array(authors).keys()])
  await saturate(4, [...tokens.values()].slice(0, WARM_UP_PAGES * scale), (token) => readPage(call, { token }))

  const watched = []
  async function postAndWatch() {
    const sentAt = performance.now()
    const { id } = await post(nextAuthor())
    watched.push(Object.assign(watch(id), { sentAt }))
  }
  const [starPosts, reads, posts] = await Promise.all([
    saturate(1, Array(STAR_POSTS).fill(star), post),
    atRate({ perSecond: PAGES_PER_SECOND * scale, seconds }, scroller(call, tokens)),
    atRate({ perSecond: POSTS_PER_SECOND, seconds }, postAndWatch),
  ])
  const { items } = await call(tokens.get(0), 'GET', '/feed?order=latest&limit=100')
  const starShown = starPosts.filter(({ id }) => items.some((item) => item.id === id)).length
  return { reads, posts, watched, starShown }
}

async function measureMode(delivery, site, options) {
  const tokiba = await startSite('delivery', site, options, delivery)
  const db = await tokiba.installation.connect()
  const { watched, ...result } = await watchingInboxes(db, { graceMs: GOAL_MS }, (watch) =>
    withClient(tokiba.port, (call) => replay(call, tokiba, site, watch, options)),
  )
  const delays = watched.flatMap(({ sentAt, arrivedAt }) => (arrivedAt === undefined ? [] : arrivedAt - sentAt))
  const arrivals = { count: delays.length, p99Ms: percentile(delays, 99), maxMs: Math.max(0, ...delays) }
  const writes = await tokiba.countWrites()
  const [star] = await db.query('select count(*) as count from inbox_entries where author_id = $1', [idOf(site.star)])
  await db.close()
  await tokiba.stop()
  await tokiba.installation.remove()
  return { ...result, arrivals, writes, starWrites: star.count }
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
