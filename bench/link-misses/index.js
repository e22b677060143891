import { randomUUID } from 'node:crypto'
import { install } from '../harness/installation.js'
import { load } from '../harness/load.js'
import { readMetric } from '../harness/metrics.js'
import { interleave, median, spread } from '../harness/rounds.js'
import { keyOf, seedLinks, targetOf } from '../links/seed.js'
import { caughtUp, untilQuiet } from '../links/settling.js'
import { CONNECTIONS, visitOf } from '../links/visits.js'

const LINKS = { small: 1_000_000, large: 10_000_000 }
/** Each is a link's first click, whose statistics cost the server more than the redirect does, after the round. */
const VISITS_PER_ROUND = 30_000
/** A prime above any number of links, so its multiples meet every link once, all over the table. */
const STRIDE = 15_485_863
const MAX_RATIO = 1.5

/** A new installation would start its daily check of every link at once, and be at it for the whole run. */
async function postponeRescan(installation) {
  const db = await installation.connect()
  await db.insert('schedules', [{ name: 'links.rescan', last_run_at: Date.now() }])
  await db.close()
}

async function startSite(options, size) {
  const links = Math.round(LINKS[size] * options.scale)
  const seed = ({ location, admin }) => seedLinks(location, admin.id, links)
  const installation = await install(options, { TOKIBA_MODULES: 'links' }, { name: `link-misses-${size}`, seed })
  await postponeRescan(installation)
  const token = randomUUID()
  const server = await installation.serve({ TOKIBA_METRICS_TOKEN: token })
  return { ...server, links, sent: 0, metric: (name) => readMetric(server.port, token, name) }
}

const storedClicks = async ({ metric }) => (await metric('tokiba_link_clicks_total'))['fate="stored"']

/** Asks for links that this server has never been asked for. */
async function visitNew(site, most, seconds) {
  const numberAt = (turn) => (turn * STRIDE) % site.links
  const visits = Array.from({ length: most }, (_, n) => {
    const number = numberAt(site.sent + n)
    return visitOf(site.port, [`/${keyOf(number)}`, targetOf(number)], n)
  }).values()
  const result = await load({ port: site.port, connections: CONNECTIONS, seconds, next: () => visits.next().value })
  site.sent += result.count
  await caughtUp(async () => (await site.api('GET', `/links/${keyOf(numberAt(site.sent - 1))}`)).click_count, 1)
  // The link that was asked for last need not be in the last batch.
  await caughtUp(() => storedClicks(site), site.sent)
  await untilQuiet(site)
  return result
}

/** By the server's own counts. */
async function accountOf({ links, sent, metric }) {
  const { 'layer="database"': missed, ...caches } = await metric('tokiba_link_lookups_total')
  const hit = Object.values(caches).reduce((sum, count) => sum + count, 0)
  return { links, sent, missed, hit, clicks: await storedClicks({ metric }) }
}

export async function run(options) {
  const { rounds, seconds, scale } = options
  const [small, large] = [await startSite(options, 'small'), await startSite(options, 'large')]
  const most = Math.floor(Math.min(VISITS_PER_ROUND * scale, small.links / (rounds + 1)))
  const results = await interleave(
    { small: () => visitNew(small, most, seconds), large: () => visitNew(large, most, seconds) },
    rounds,
  )
  const ratios = results.map((round) => round.small.perSecond / round.large.perSecond)
  const sizes = { small: await accountOf(small), large: await accountOf(large) }
  return {
    figures: { ratio: median(ratios), sizes, rounds: results },
    goals: [
      {
        isMet: median(ratios) <= MAX_RATIO,
        text: `${spread(ratios)} times as long with ${large.links} links as with ${small.links}; at most ${MAX_RATIO}`,
      },
      ...Object.entries(sizes).map(([size, { links, sent, missed, hit, clicks }]) => {
        const rates = results.map((round) => round[size].perSecond)
        const counts = `of ${sent} redirects, ${missed} read the database, ${hit} a cache, and ${clicks} were recorded`
        return {
          isMet: missed === sent && hit === 0 && clicks === sent,
          text: `${links} links, ${spread(rates, 0)} a second: ${counts}; all, none and all`,
        }
      }),
    ],
  }
}
