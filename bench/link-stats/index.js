import { join } from 'node:path'
import { CLICK_DATABASE } from '../../dist/modules/links/clicks/tables.js'
import { withClient } from '../harness/client.js'
import { install } from '../harness/installation.js'
import { interleave, median, spread } from '../harness/rounds.js'
import { seedLinks } from '../links/seed.js'
import { checkPage } from './checks.js'
import { PROXY_SETTINGS, seedClicks } from './seed.js'

const CLICKS = { small: 1_000_000, large: 10_000_000 }
const MAX_RATIO = 1.5

/** The report's query, and the points of its chart. Only in UTC is a reader's day one stored sum. */
const VIEWS = {
  '30 days in UTC': ['period=30d&time_zone=UTC', 30],
  '30 days in Tokyo': ['period=30d&time_zone=Asia%2FTokyo', 30],
  '24 hours in Tokyo': ['period=24h&time_zone=Asia%2FTokyo', 24],
}

async function startSite(options, size) {
  async function seed({ location, dataDir, admin }) {
    const clicks = Math.round(CLICKS[size] * options.scale)
    console.error(`making ${clicks} clicks`)
    const link = await seedLinks(location, admin.id, 1)
    const side = location.engine === 'sqlite' ? { ...location, path: join(dataDir, `${CLICK_DATABASE}.db`) } : location
    return { key: link.short_key, bursts: await seedClicks(side, link, clicks, options.scale) }
  }
  const settings = { TOKIBA_MODULES: 'links', ...PROXY_SETTINGS }
  const installation = await install(options, settings, { name: `link-stats-${size}`, seed })
  return { ...(await installation.serve()), ...installation.seeded, admin: installation.admin }
}

/** The median time of the page's two requests, which a browser makes one after the other. */
function timeView({ port, admin, key, bursts }, [query, points], seconds) {
  return withClient(port, async (call) => {
    const times = []
    const endsAt = performance.now() + seconds * 1000
    do {
      const startedAt = performance.now()
      const link = await call(admin, 'GET', `/stats/${key}`)
      const report = await call(admin, 'GET', `/stats/${key}/report?${query}`)
      times.push(performance.now() - startedAt)
      checkPage({ link, report }, bursts, points)
    } while (performance.now() < endsAt)
    return median(times)
  })
}

async function timeViews(site, seconds) {
  const views = Object.entries(VIEWS)
  const times = {}
  for (const [name, view] of views) times[name] = await timeView(site, view, seconds / views.length)
  return times
}

async function clicksShownBy({ api, key }) {
  const { click_count, bot_count } = await api('GET', `/stats/${key}`)
  return click_count + bot_count
}

const describe = (times) =>
  `${Object.values(times)
    .map((ms) => ms.toFixed(1))
    .join(', ')} ms`

export async function run(options) {
  const { rounds, seconds } = options
  const [small, large] = [await startSite(options, 'small'), await startSite(options, 'large')]
  const contenders = { small: () => timeViews(small, seconds), large: () => timeViews(large, seconds) }
  const results = await interleave(contenders, rounds, describe)
  const clicks = { small: await clicksShownBy(small), large: await clicksShownBy(large) }
  const ratiosOf = (view) => results.map((round) => round.large[view] / round.small[view])
  const ratios = Object.fromEntries(Object.keys(VIEWS).map((view) => [view, median(ratiosOf(view))]))
  return {
    figures: { clicks, ratios, rounds: results },
    goals: Object.entries(ratios).map(([view, ratio]) => {
      const times = Object.keys(clicks).map((size) => {
        const ms = results.map((round) => round[size][view])
        return `${spread(ms, 1)} ms with ${clicks[size]} clicks`
      })
      return {
        isMet: ratio <= MAX_RATIO,
        text: `${view}: ${spread(ratiosOf(view))} times as long; at most ${MAX_RATIO}. ${times.join(', ')}`,
      }
    }),
  }
}
