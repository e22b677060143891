import { openApp } from '../../dist/app/app.js'
import { toTime } from '../../dist/contracts/common.js'
import { FeedPage, FeedQuery } from '../../dist/contracts/feed/timeline.js'
import { requireUser } from '../../dist/modules/accounts/index.js'
import { presentPosts } from '../../dist/modules/feed/posts/present.js'
import { prepared } from '../../dist/platform/db/prepared.js'
import { createHttpServer, mountApi } from '../../dist/platform/http/server.js'
import { createLogger } from '../../dist/platform/telemetry/logger.js'
import { optionsFor } from './options.js'

/** Follows by their primary key, and each author's posts by an index in time order. */
const newestFollowed = prepared((db, $) =>
  db
    .selectFrom('following')
    .innerJoin('posts', 'posts.author_id', 'following.author_id')
    .selectAll('posts')
    .where('following.follower_id', '=', $.viewerId)
    .where('posts.deleted_at', 'is', null)
    .where('posts.visibility', '!=', 'private')
    .orderBy('posts.id', 'desc')
    .limit($.limit),
)

const options = optionsFor(process.argv[2])
const log = await createLogger(options.settings, process.stdout)
const { platform, accounts } = await openApp({ ...options, log })

async function readFeed(viewer, { limit }) {
  const rows = await newestFollowed(platform.db.primary, { viewerId: viewer.id, limit })
  const authors = await accounts.directory.load(rows.map((row) => row.author_id))
  const shown = rows.map((row) => ({ row, author: authors.get(row.author_id) }))
  const items = await presentPosts(platform, viewer, shown)
  for (const item of items) item.reason = { source: 'following', signals: [] }
  return { items, next_cursor: rows[limit - 1]?.id ?? null, degraded: [], as_of: toTime(Date.now()) }
}

const http = await createHttpServer(platform, accounts.guard)
await mountApi(http, 'feed', (api) => {
  const route = { config: { access: 'user' }, schema: { querystring: FeedQuery, response: { 200: FeedPage } } }
  api.get('/feed', route, (request) => readFeed(requireUser(request), request.query))
})
await http.listen({ host: '127.0.0.1', port: 0 })
console.log(`port ${http.server.address().port}`)
// An ordinary exit, which writes the profile if one was asked for.
process.once('SIGTERM', () => process.exit())
