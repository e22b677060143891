import { fileURLToPath } from 'node:url'
import pLimit from 'p-limit'
import { install } from '../harness/installation.js'
import { load } from '../harness/load.js'
import { startNode } from '../harness/processes.js'
import { interleave, median, spread } from '../harness/rounds.js'
import { startNginx } from './nginx.js'
import { caughtUp, untilQuiet } from './settling.js'
import { CONNECTIONS, visitOf } from './visits.js'

const KEYS = 10_000
const MIN_RATIO = 0.7
const MAX_P99_MS = 100
const MAX_LOAD_CORES = 0.95

/** Each link's path and target. */
function createLinks({ api }, length) {
  console.error(`making ${length} links`)
  const numbers = Array.from({ length }, (_, number) => number)
  return pLimit(CONNECTIONS).map(numbers, async (number) => {
    const url = `https://example.org/articles/${number}?utm_source=bench`
    return [`/${(await api('POST', '/shorten', { url })).short_key}`, url]
  })
}

/** A contender's round: every link in turn. */
function visiting({ port }, links, seconds, locationHeader) {
  const visits = links.map((link, index) => visitOf(port, link, index, locationHeader))
  let turn = 0
  return () => load({ port, connections: CONNECTIONS, seconds, next: () => visits[turn++ % visits.length] })
}

async function sumClicks({ api }) {
  let sum = 0
  for (let cursor = ''; cursor !== null; ) {
    const page = await api('GET', `/links?limit=100${cursor && `&cursor=${encodeURIComponent(cursor)}`}`)
    for (const link of page.items) sum += link.click_count
    cursor = page.next_cursor
  }
  return sum
}

function judge(results, sent, counted) {
  const each = (name, figure) => results.map((round) => round[name][figure])
  const ratiosTo = (name) => results.map((round) => round.tokiba.perSecond / round[name].perSecond)
  const rate = (name) => `${spread(each(name, 'perSecond'), 0)} a second`
  const [ratio, nginxRatio] = [median(ratiosTo('bare')), median(ratiosTo('nginx'))]
  const p99Ms = Math.max(...each('tokiba', 'p99Ms'))
  const rates = `Tokiba ${rate('tokiba')}, node:http ${rate('bare')}, nginx ${rate('nginx')}`
  const cores = (name) => spread(each(name, 'loadCores'))
  return {
    figures: { ratio, nginxRatio, p99Ms, sent, counted, rounds: results },
    goals: [
      {
        isMet: ratio >= MIN_RATIO,
        text: `${spread(ratiosTo('bare'))} of node:http's rate; at least ${MIN_RATIO}. ${rates}`,
      },
      { isMet: p99Ms < MAX_P99_MS, text: `p99 ${p99Ms.toFixed(1)} ms in the worst round; under ${MAX_P99_MS} ms` },
      { isMet: counted === sent, text: `${counted} clicks recorded of ${sent} redirects; every one` },
      {
        isMet: median(each('bare', 'loadCores')) < MAX_LOAD_CORES,
        text: `the load took ${cores('bare')} of a core for node:http; under ${MAX_LOAD_CORES}. For nginx, ${cores('nginx')}`,
      },
    ],
  }
}

export async function run(options) {
  const { rounds, seconds, scale } = options
  const tokiba = await (await install(options, { TOKIBA_MODULES: 'links' })).serve()
  const links = await createLinks(tokiba, Math.round(KEYS * scale))
  const bareServer = fileURLToPath(new URL('bare-server.js', import.meta.url))
  const bare = await startNode([bareServer], { input: JSON.stringify(links), ready: /^port (\d+)/ })
  const nginx = await startNginx(links)

  const visitTokiba = visiting(tokiba, links, seconds)
  let [sent, counted] = [0, 0]
  async function visitAndCount() {
    const result = await visitTokiba()
    sent += result.count
    counted = await caughtUp(() => sumClicks(tokiba), sent)
    await untilQuiet(tokiba)
    return result
  }

  const contenders = {
    bare: visiting(bare, links, seconds),
    tokiba: visitAndCount,
    nginx: visiting(nginx, links, seconds, 'Location'),
  }
  const results = await interleave(contenders, rounds)
  return judge(results, sent, counted)
}
