import { setTimeout as sleep } from 'node:timers/promises'
import { connectPostgres } from '../../dist/platform/db/postgres-connection.js'
import { seededRandom } from '../feed/graphs.js'
import { textOf } from '../feed/seed.js'
import { saturate, withClient } from '../harness/client.js'
import { load } from '../harness/load.js'
import { startTokiba } from '../harness/processes.js'
import { seedLinks } from '../link-lists/seed.js'

const LINKS = 20_000
const CLICKED_LINKS = 1000
const CLICKS = 20_000
const USERS = 30
const POSTS = 300
const PAGES = 210
const SETTLE_LIMIT_MS = 600_000

/** Each kind of data: the tables that grow with it, and the query that counts it. */
const KINDS = {
  link: [/^(links|link_listings|link_taggings|link_tags)$/, 'select count(*) from links'],
  'raw click': [/^click_batches/, 'select coalesce(sum(people + bots), 0) as count from click_totals'],
  'clicked link': [/^click_(totals|periods)$/, 'select count(*) from click_totals'],
  follow: [/^(following|followers|audiences)$/, 'select count(*) from following'],
  post: [/^(posts|deliveries)$/, 'select count(*) from posts'],
  'inbox reference': [/^inbox_entries$/, 'select count(*) from inbox_entries'],
  'page of impressions': [/^impressions/, 'select count(*) from impressions'],
}

const upTo = (length) => Array.from({ length }, (_, n) => n)

/** Visitors differ in address, agent and referrer, since a batch stores each distinct text once. */
async function click(port, keys) {
  const random = seededRandom(1)
  const pick = (count) => Math.floor(random() * count)
  function next() {
    const headers = [
      `GET /${keys[pick(keys.length)]} HTTP/1.1`,
      `host: 127.0.0.1:${port}`,
      `x-forwarded-for: 2001:db8:${pick(9999)}:${pick(9999)}::1`,
      `user-agent: Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/${pick(200)}.0`,
      `referer: https://site${pick(50)}.example.org/`,
    ]
    return { bytes: `${headers.join('\r\n')}\r\n\r\n`, isRight: (head) => head.startsWith('HTTP/1.1 302') }
  }
  let sent = 0
  while (sent < CLICKS) sent += (await load({ port, connections: 8, seconds: 1, next })).count
  return sent
}

async function useFeed(call, settle) {
  const random = seededRandom(2)
  const people = await saturate(2, upTo(USERS), (n) =>
    call('', 'POST', '/auth/register', { username: `reader${n}`, password: 'a password for a benchmark' }),
  )
  const as = (n, ...request) => call(people[n % USERS].access_token, ...request)
  const pairs = upTo(USERS).flatMap((a) => upTo(USERS).flatMap((b) => (a === b ? [] : [[a, b]])))
  await saturate(12, pairs, ([a, b]) => as(a, 'PUT', `/users/me/following/${people[b].user.id}`))
  await saturate(12, upTo(USERS), (n) => as(n, 'GET', '/feed'))
  await settle("select count(*) from inboxes where state = 'ready'", USERS)
  await saturate(12, upTo(POSTS), (n) => as(n, 'POST', '/posts', { text: textOf(random) }))
  await settle(KINDS['inbox reference'][1], POSTS * (USERS - 1))
  await saturate(12, upTo(PAGES), (n) => as(n, 'GET', '/feed'))
  await settle(KINDS['page of impressions'][1], PAGES)
}

async function sizesOf(db) {
  await db.query('vacuum full')
  const { rows } = await db.query(`
    select relname, pg_total_relation_size(oid) as bytes from pg_class
    where relkind = 'r' and relnamespace = current_schema()::regnamespace`)
  return (pattern) => rows.reduce((sum, { relname, bytes }) => sum + (pattern.test(relname) ? Number(bytes) : 0), 0)
}

export async function run({ databaseUrl: url }) {
  if (!url) throw new Error('This benchmark needs --database-url')
  const db = await connectPostgres(url)
  const count = async (query) => Number((await db.query(query)).rows[0].count)
  async function settle(query, expected) {
    for (const deadline = Date.now() + SETTLE_LIMIT_MS; (await count(query)) < expected; await sleep(500)) {
      if (Date.now() > deadline) throw new Error(`"${query}" did not reach ${expected}`)
    }
  }
  try {
    let empty
    async function beforeStart({ userId }) {
      await db.query('set statement_timeout = 0')
      empty = await sizesOf(db)
      await seedLinks({ engine: 'postgres', url, connections: 2 }, userId, LINKS)
    }
    const settings = {
      TOKIBA_DATABASE_URL: url,
      TOKIBA_MODULES: 'links,feed',
      TOKIBA_RATE_LIMITS: 'off',
      TOKIBA_TRUST_PROXY: '127.0.0.1',
      TOKIBA_FEED_DELIVERY: 'push',
      TOKIBA_FEED_PROBE_MINUTES: '0',
    }
    const { port } = await startTokiba(settings, { beforeStart })
    const { rows } = await db.query(`select short_key from links limit ${CLICKED_LINKS}`)
    const clicks = await click(
      port,
      rows.map((row) => row.short_key),
    )
    await withClient(port, (call) => useFeed(call, settle))
    await settle(KINDS['raw click'][1], clicks)
    await settle('select count(distinct short_key) from click_periods', CLICKED_LINKS)
    const filled = await sizesOf(db)
    const sizes = []
    for (const [kind, [tables, query]] of Object.entries(KINDS)) {
      const sample = await count(query)
      sizes.push({ kind, sample, bytes: Math.round((filled(tables) - empty(tables)) / sample) })
    }
    // A table that was renamed would count as nothing.
    const goals = sizes.map(({ kind, sample, bytes }) => ({
      isMet: bytes > 0,
      text: `${kind}: ${bytes} bytes, over ${sample}`,
    }))
    return { figures: { sizes }, goals }
  } finally {
    await db.end()
  }
}
