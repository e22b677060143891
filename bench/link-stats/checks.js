import { deepStrictEqual, ok } from 'node:assert'
import { CLICKS_PER_VISITOR } from './seed.js'

/** Five standard errors of the estimate. */
const VISITORS_TOLERANCE = 0.08

const sumOf = (items, field) => items.reduce((sum, item) => sum + item[field], 0)

function totalsOf(bursts, fromMs = 0, toMs = Number.POSITIVE_INFINITY) {
  const within = bursts.filter(({ atMs }) => atMs >= fromMs && atMs < toMs)
  return { clicks: sumOf(within, 'people'), bots: sumOf(within, 'bots') }
}

function checkCounts({ clicks, bots, visitors }, bursts, from, to) {
  deepStrictEqual({ from, to, clicks, bots }, { from, to, ...totalsOf(bursts, Date.parse(from), Date.parse(to)) })
  const distinct = clicks / CLICKS_PER_VISITOR
  ok(Math.abs(visitors - distinct) <= VISITORS_TOLERANCE * distinct, `${visitors} visitors instead of ${distinct}`)
}

/** Throws unless the link's totals, the report's, each point of its chart and each ranking agree with the seeding. */
export function checkPage({ link, report }, bursts, points) {
  deepStrictEqual({ clicks: link.click_count, bots: link.bot_count }, totalsOf(bursts))
  const { from, to, series, breakdown } = report
  deepStrictEqual(series.length, points)
  checkCounts(report, bursts, from, to)
  for (const [n, point] of series.entries()) checkCounts(point, bursts, point.start, series[n + 1]?.start ?? to)
  for (const [name, { items }] of Object.entries(breakdown)) {
    deepStrictEqual({ [name]: sumOf(items, 'clicks') }, { [name]: name === 'bot' ? report.bots : report.clicks })
  }
}
