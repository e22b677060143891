import { setTimeout as sleep } from 'node:timers/promises'
import { seededRandom } from '../feed/graphs.js'
import { textOf } from '../feed/seed.js'
import { saturate, withClient } from '../harness/client.js'
import { install } from '../harness/installation.js'
import { load } from '../harness/load.js'
import { seedLinks } from '../links/seed.js'

const AMOUNTS = { links: 20_000, clickedLinks: 1000, clicks: 20_000, users: 30, posts: 300, pages: 210 }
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

const amountsAt = (scale) =>
  Object.fromEntries(Object.entries(AMOUNTS).map(([name, amount]) => [name, Math.max(2, Math.round(amount * scale))]))

const upTo = (length) => Array.from({ length }, (_, n) => n)

/** Visitors differ in address, agent and referrer, since a batch stores each distinct text once. */
async function click(port, keys, atLeast) {
  const random = seededRandom(1)
  const pick = (count) => Math.floor(random() * count)
  const clicked = new Set()
  function next() {
    const key = keys[pick(keys.length)]
    clicked.add(key)
    const headers = [
      `GET /${key} HTTP/1.1`,
      `host: 127.0.0.1:${port}`,
      `x-forwarded-for: 2001:db8:${pick(9999)}:${pick(9999)}::1`,
      `user-agent: Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/${pick(200)}.0`,
      `referer: https://site${pick(50)}.example.org/`,
    ]
    return { bytes: `${headers.join('\r\n')}\r\n\r\n`, isRight: (head) => head.startsWith('HTTP/1.1 302') }
  }
  let sent = 0
  while (sent < atLeast) sent += (await load({ port, connections: 8, seconds: 1, next })).count
  return { sent, clicked: clicked.size }
}

async function useFeed(call, settle, { users, posts, pages }) {
  const random = seededRandom(2)
  const people = await saturate(2, upTo(users), (n) =>
    call('', 'POST', '/auth/register', { username: `reader${n}`, password: 'a password for a benchmark' }),
  )
  const as = (n, ...request) => call(people[n % users].access_token, ...request)
  const pairs = upTo(users).flatMap((a) => upTo(users).flatMap((b) => (a === b ? [] : [[a, b]])))
  await saturate(12, pairs, ([a, b]) => as(a, 'PUT', `/users/me/following/${people[b].user.id}`))
  await saturate(12, upTo(users), (n) => as(n, 'GET', '/feed'))
  await settle("select count(*) from inboxes where state = 'ready'", users)
  await saturate(12, upTo(posts), (n) => as(n, 'POST', '/posts', { text: textOf(random) }))
  await settle(KINDS['inbox reference'][1], posts * (users - 1))
  await saturate(12, upTo(pages), (n) => as(n, 'GET', '/feed'))
  await settle(KINDS['page of impressions'][1], pages)
}

async function sizesOf(db) {
  await db.query('vacuum full')
  const rows = await db.query(`
    select relname, pg_total_relation_size(oid) as bytes from pg_class
    where relkind = 'r' and relnamespace = current_schema()::regnamespace`)
  return (pattern) => rows.reduce((sum, { relname, bytes }) => sum + (pattern.test(relname) ? Number(bytes) : 0), 0)
}

const SETTINGS = {
  TOKIBA_MODULES: 'links,feed',
  TOKIBA_RATE_LIMITS: 'off',
  TOKIBA_TRUST_PROXY: '127.0.0.1',
  TOKIBA_FEED_DELIVERY: 'push',
  TOKIBA_FEED_PROBE_MINUTES: '0',
}

/** The sizes are PostgreSQL's, so it always runs scaled. */
export async function run(options) {
  const amounts = amountsAt(options.scale)
  const installation = await install({ ...options, scaled: true }, SETTINGS)
  const db = await installation.connect()
  const count = async (query) => (await db.query(query))[0].count
  async function settle(query, expected) {
    for (const deadline = Date.now() + SETTLE_LIMIT_MS; (await count(query)) < expected; await sleep(500)) {
      if (Date.now() > deadline) throw new Error(`"${query}" did not reach ${expected}`)
    }
  }
  const empty = await sizesOf(db)
  await seedLinks(installation.location, installation.admin.id, amounts.links)
  const { port, stop } = await installation.serve()
  const keys = (await db.query(`select short_key from links limit ${amounts.clickedLinks}`)).map((row) => row.short_key)
  const { sent, clicked } = await click(port, keys, amounts.clicks)
  await withClient(port, (call) => useFeed(call, settle, amounts))
  await settle(KINDS['raw click'][1], sent)
  await settle('select count(distinct short_key) from click_periods', clicked)
  // A full vacuum locks the catalogues too, which can deadlock with the server's queries.
  await stop()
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
}
