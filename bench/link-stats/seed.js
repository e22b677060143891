import { createClickBuffer } from '../../dist/modules/links/clicks/buffer.js'
import { countRound, storeBatch, sumRound } from '../../dist/modules/links/clicks/ledger.js'
import { createRedactor } from '../../dist/modules/links/clicks/redaction.js'
import { QUARTER_MS, RAW_CLICKS, startOf } from '../../dist/modules/links/clicks/tables.js'
import { DAY_MS } from '../../dist/platform/clock.js'
import { openDatabase } from '../../dist/platform/db/open.js'
import { keepMonths } from '../../dist/platform/db/partitions.js'
import { createIdMaker } from '../../dist/platform/ids.js'
import { seededRandom } from '../feed/graphs.js'
import { AGENTS } from '../links/visits.js'

/** They stay within the page's 30 days for another day, in any time zone. */
const QUARTERS = (28 * DAY_MS) / QUARTER_MS
/** The server would gather these into one batch. */
const BURST_MS = 700
const BURSTS_PER_COMMIT = 48
export const CLICKS_PER_VISITOR = 2
const VISITORS_PER_BOT = 20
const BOT = 'Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)'
const COUNTRIES = 'JP US IN DE BR GB FR KR ID CA VN MX ES IT PL AU TW NL SE NG'.split(' ')
const REFERRERS = Array.from({ length: 60 }, (_, n) => `https://site-${n}.example/`)
const PROXY = { remoteAddress: '127.0.0.1' }
const PROXIES = { trustedProxies: [PROXY.remoteAddress], countryHeader: 'x-country' }

/** What makes a server read visitors as the seeding does. */
export const PROXY_SETTINGS = {
  TOKIBA_TRUST_PROXY: PROXY.remoteAddress,
  TOKIBA_LINKS_COUNTRY_HEADER: PROXIES.countryHeader,
}

function requestOf(visitor, random) {
  // The first values are the most common.
  const pick = (values) => values[Math.floor(random() ** 2 * values.length)]
  const headers = {
    'user-agent': visitor % VISITORS_PER_BOT === 0 ? BOT : pick(AGENTS),
    referer: pick(REFERRERS),
    'x-forwarded-for': `10.${visitor >> 16}.${(visitor >> 8) & 255}.${visitor & 255}`,
    [PROXIES.countryHeader]: pick(COUNTRIES),
  }
  return { method: 'GET', socket: PROXY, headers }
}

/** A burst of clicks in each quarter hour up to now. A smaller `scale` has fewer bursts, of the same size. */
function* burstsOf(link, clicks, scale) {
  const count = Math.round(QUARTERS * scale)
  const lastMs = startOf(Date.now(), QUARTER_MS) - QUARTER_MS
  const buffer = createClickBuffer(PROXIES)
  const random = seededRandom(1)
  for (let turn = 1, visitor = 0; turn <= count; turn++) {
    const atMs = lastMs - Math.floor(((count - turn) * QUARTERS) / count) * QUARTER_MS
    const [first, end] = [visitor, Math.round((clicks * turn) / count / CLICKS_PER_VISITOR)]
    const tally = { atMs, people: 0, bots: 0 }
    for (; visitor < end; visitor++) {
      const request = requestOf(visitor, random)
      const timeMs = atMs + Math.floor((BURST_MS * (visitor - first)) / (end - first))
      for (let n = 0; n < CLICKS_PER_VISITOR; n++) buffer.add(link, request, timeMs)
      tally[request.headers['user-agent'] === BOT ? 'bots' : 'people'] += CLICKS_PER_VISITOR
    }
    yield { tally, buffered: buffer.take() }
  }
}

/**
 * Takes clicks on one link through the server's own buffer, redaction, storing and counting. Resolves to
 * `{atMs, people, bots}` for each burst, which is counted here and not by the server's code.
 */
export async function seedClicks(location, { id, short_key, owner_id }, clicks, scale) {
  const db = await openDatabase(location, console.error)
  const redact = createRedactor({ ...PROXIES, keepsAddresses: false, visitorKey: 'the same in every run' })
  const newId = createIdMaker()
  const [tallies, waiting] = [[], []]
  async function commit() {
    await keepMonths(db, RAW_CLICKS, { nowMs: waiting[0].firstTime, keptFromMs: 0 })
    await Promise.all(waiting.splice(0).map((batch) => storeBatch(db, newId(batch.firstTime + BURST_MS), batch)))
    while ((await countRound(db)).hasMore);
    while (await sumRound(db));
  }
  try {
    for (const { tally, buffered } of burstsOf({ id, shortKey: short_key, ownerId: owner_id }, clicks, scale)) {
      if (waiting.length === BURSTS_PER_COMMIT) await commit()
      tallies.push(tally)
      waiting.push(await redact(buffered))
    }
    await commit()
  } finally {
    await db.close()
  }
  return tallies
}
