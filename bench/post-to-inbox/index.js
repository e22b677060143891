import { seededRandom, shuffled } from '../feed/graphs.js'
import { checkReach, watchingInboxes } from '../feed/inboxes.js'
import { scroller } from '../feed/scrolling.js'
import { textOf } from '../feed/seed.js'
import { cycle, startSite } from '../feed/site.js'
import { atRate, withClient } from '../harness/client.js'
import { median, percentile, spread } from '../harness/rounds.js'

const USERS = 5000
const FOLLOWERS = 200
const POSTS_PER_SECOND = 116
const PAGES_PER_SECOND = 200
/** A round lasts this many times `--seconds`, so that a queue that grows slowly has the time to show. */
const ROUND_FACTOR = 4
/** After the timetable's end, for requests that are late; and again after the last one, for the queue. */
const GRACE_MS = 45_000
/** A trial shows that every post arrives, however slow the machine. */
const TRIAL_GRACE_MS = 200_000
const CHECK_EVERY = 20
const MAX_P99_MS = 5000

/** Everyone follows those at the same 200 distances ahead of them on a ring, and so has exactly 200 followers. */
function siteOf(scale) {
  const users = [...Array(Math.max(Math.round(USERS * scale), FOLLOWERS + 1)).keys()]
  const distances = Int32Array.from(shuffled(users.slice(1), seededRandom(8)).slice(0, FOLLOWERS))
  const graph = users.map((user) => distances.map((distance) => (user + distance) % users.length))
  return { graph, authors: users.length, readers: users, active: users }
}

/** One timetable for all rounds: a pause between them would let a queue that falls behind catch up. */
async function replay(call, tokens, watch, { postRate, pageRate, seconds, graceMs }) {
  const random = seededRandom(9)
  const nextToken = cycle(shuffled(tokens.values(), random))
  const scroll = scroller(call, tokens)
  const givesUpAt = performance.now() + seconds * 1000 + graceMs
  const posts = []
  const pages = { read: 0, degraded: 0 }
  async function post(turn, dueAt) {
    posts[turn] = { dueAt }
    if (performance.now() > givesUpAt) return
    const { id } = await call(nextToken(), 'POST', '/posts', { text: textOf(random) })
    posts[turn] = Object.assign(watch(id), { dueAt })
  }
  async function read() {
    if (performance.now() > givesUpAt) return
    const page = await scroll().catch((error) => {
      // So it is when Redis misses the deadline for a scroll's session. The page counts as unread.
      if (!error.message.includes('cursor_expired')) throw error
    })
    if (!page) return
    const { size, isDegraded } = page
    if (size === 0 && !isDegraded) throw new Error('A reader was given an empty page')
    pages.read++
    pages.degraded += isDegraded
  }
  const [posting, reading] = await Promise.all([
    atRate({ perSecond: postRate, seconds }, post),
    atRate({ perSecond: pageRate, seconds }, read),
  ])
  return { posts, posting, reading: { ...reading, ...pages } }
}

/** A post that was never sent, or never arrived, counts as endlessly late. */
function delaysOf(posts) {
  const delays = posts.map(({ dueAt, arrivedAt = Number.POSITIVE_INFINITY }) => arrivedAt - dueAt)
  return { p50Ms: percentile(delays, 50), p99Ms: percentile(delays, 99) }
}

export async function run(options) {
  const [postRate, pageRate] = [POSTS_PER_SECOND, PAGES_PER_SECOND].map((rate) => Math.ceil(rate * options.scale))
  const roundSeconds = ROUND_FACTOR * options.seconds
  const graceMs = options.scale < 1 ? TRIAL_GRACE_MS : GRACE_MS
  const load = { postRate, pageRate, seconds: (options.rounds + 1) * roundSeconds, graceMs }
  const tokiba = await startSite('post-to-inbox', siteOf(options.scale), options)
  const db = await tokiba.installation.connect()
  console.error(`${postRate} posts and ${pageRate} pages a second, for ${load.seconds} s`)
  const { posts, posting, reading } = await watchingInboxes(db, { graceMs, checkEvery: CHECK_EVERY }, (watch) =>
    withClient(tokiba.port, (call) => replay(call, tokiba.tokens, watch, load)),
  )

  const arrived = posts.filter((post) => post.arrivedAt !== undefined)
  let references = 0
  for (const post of arrived) references += await checkReach(db, post)
  const each = postRate * roundSeconds
  const rounds = Array.from({ length: options.rounds + 1 }, (_, round) => {
    const { p50Ms, p99Ms } = delaysOf(posts.slice(round * each, (round + 1) * each))
    console.error(
      `${round === 0 ? 'warm-up' : `round ${round}`}   p50 ${p50Ms.toFixed(0)} ms, p99 ${p99Ms.toFixed(0)} ms`,
    )
    return { p50Ms, p99Ms }
  }).slice(1)
  const p99s = rounds.map((round) => round.p99Ms)
  const beside = `posting p99 ${posting.p99Ms.toFixed(0)} ms, reading p99 ${reading.p99Ms.toFixed(0)} ms, ${reading.degraded} pages degraded`
  const counts = { posts: posts.length, arrived: arrived.length, references }
  return {
    figures: { ...load, ...counts, p99Ms: median(p99s), posting, reading, rounds },
    goals: [
      {
        isMet: Math.max(...p99s) < MAX_P99_MS,
        text: `p99 ${spread(p99s, 0)} ms from post to inbox, at ${postRate} posts a second; under ${MAX_P99_MS} ms in every round`,
      },
      {
        isMet: arrived.length === posts.length,
        text: `${arrived.length} of ${posts.length} posts reached their ${FOLLOWERS} inboxes; all`,
      },
      {
        isMet: reading.read === reading.count,
        text: `${reading.read} of ${reading.count} pages were read meanwhile (${beside}); all`,
      },
    ],
  }
}
