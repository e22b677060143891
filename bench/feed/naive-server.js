import { toTime } from '../../dist/contracts/common.js'
import { FeedPage, FeedQuery } from '../../dist/contracts/feed/timeline.js'
import { requireUser } from '../../dist/modules/accounts/index.js'
import { presentPosts } from '../../dist/modules/feed/posts/present.js'
import { findPosts } from '../../dist/modules/feed/posts/store.js'
import { standardRanker } from '../../dist/modules/feed/ranking/ranker.js'
import { readSettings } from '../../dist/platform/config/settings.js'
import { prepared } from '../../dist/platform/db/prepared.js'
import { createHttpServer, mountApi } from '../../dist/platform/http/server.js'
import { createLogger } from '../../dist/platform/telemetry/logger.js'
import { openBeside } from '../harness/app.js'

const CANDIDATES = 500

/** Follows by their primary key, and each author's posts by an index in time order. */
const followedPosts = (db, $) =>
  db
    .selectFrom('following')
    .innerJoin('posts', 'posts.author_id', 'following.author_id')
    .where('following.follower_id', '=', $.viewerId)
    .where('posts.deleted_at', 'is', null)
    .where('posts.visibility', '!=', 'private')
    .orderBy('posts.id', 'desc')
    .limit($.limit)

const readNewest = prepared((db, $) => followedPosts(db, $).selectAll('posts'))
const readCandidates = prepared((db, $) =>
  followedPosts(db, $).select(['posts.author_id', 'posts.id', 'created_at', 'like_count', 'comment_count']),
)
const readAffinities = prepared((db, $) =>
  db.selectFrom('affinities').select(['author_id', 'points']).where('viewer_id', '=', $.viewerId),
)

/** The same join for as many candidates as a feed session holds, of which the product's ranker picks the best. */
async function readBest(db, { viewerId, limit }) {
  const rows = await readCandidates(db, { viewerId, limit: CANDIDATES })
  const points = new Map((await readAffinities(db, { viewerId })).map((row) => [row.author_id, row.points]))
  const nowMs = Date.now()
  const scores = standardRanker.score(
    rows.map(({ author_id, created_at }) => ({
      source: 'following',
      ageMs: nowMs - created_at,
      affinity: points.get(author_id) ?? 0,
      dismissals: 0,
    })),
    rows.map((row) => ({ likes: row.like_count, comments: row.comment_count, quality: 1 })),
  )
  const best = [...rows.keys()].sort((a, b) => scores[b] - scores[a]).slice(0, limit)
  const refs = best.map((index) => rows[index])
  const bodies = new Map((await findPosts(db, refs)).map((row) => [row.id, row]))
  return refs.map(({ id }) => bodies.get(id))
}

const [kind] = process.argv.slice(2)
const readRows = kind === 'naiveRanked' ? readBest : readNewest
const log = await createLogger(readSettings(process.env), process.stdout)
const { platform, accounts } = await openBeside(process.env, log)

async function readFeed(viewer, { limit }) {
  const rows = await readRows(platform.db.primary, { viewerId: viewer.id, limit })
  const authors = await accounts.directory.load(rows.map((row) => row.author_id))
  const shown = rows.map((row) => ({ row, author: authors.get(row.author_id) }))
  const items = await presentPosts(platform, viewer, shown)
  for (const item of items) item.reason = { source: 'following', signals: [] }
  return { items, next_cursor: rows[limit - 1]?.id ?? null, degraded: [], as_of: toTime(Date.now()) }
}

/** What no design can beat on this stack: one finished page, sent to everyone. */
let cannedPage
async function readCanned(viewer, query) {
  if (cannedPage?.items.length !== query.limit) cannedPage = await readFeed(viewer, query)
  return cannedPage
}
const answer = kind === 'canned' ? readCanned : readFeed

const http = await createHttpServer(platform, accounts.guard)
await mountApi(http, 'feed', (api) => {
  const route = { config: { access: 'user' }, schema: { querystring: FeedQuery, response: { 200: FeedPage } } }
  api.get('/feed', route, (request) => answer(requireUser(request), request.query))
})
await http.listen({ host: '127.0.0.1', port: 0 })
console.log(`port ${http.server.address().port}`)
// An ordinary exit, which writes the profile if one was asked for.
process.once('SIGTERM', () => process.exit())
