import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'
import pLimit from 'p-limit'
import { install } from '../harness/installation.js'
import { load } from '../harness/load.js'
import { startNode } from '../harness/processes.js'
import { interleave, median } from '../harness/rounds.js'

const KEYS = 10_000
const CONNECTIONS = 64
const MIN_RATIO = 0.5
const MAX_P99_MS = 100
const COUNT_LIMIT_MS = 60_000

const AGENTS = [
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36',
  'Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.6 Mobile/15E148 Safari/604.1',
  'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0',
]

/** Each link's path and target. */
function createLinks({ api }) {
  const numbers = Array.from({ length: KEYS }, (_, number) => number)
  return pLimit(CONNECTIONS).map(numbers, async (number) => {
    const link = await api('POST', '/shorten', { url: `https://example.org/articles/${number}?utm_source=bench` })
    return [`/${link.short_key}`, link.original_url]
  })
}

/** Every link in turn, as browsers ask for it. */
function visitsTo(port, links) {
  const visits = links.map(([path, target], index) => {
    const headers = [
      `Host: 127.0.0.1:${port}`,
      `User-Agent: ${AGENTS[index % AGENTS.length]}`,
      'Accept: text/html,application/xhtml+xml,*/*;q=0.8',
      `Referer: https://site-${index % 20}.example/`,
    ]
    const answer = `HTTP/1.1 302 Found\r\nlocation: ${target}\r\n`
    return {
      bytes: Buffer.from(`GET ${path} HTTP/1.1\r\n${headers.join('\r\n')}\r\n\r\n`),
      isRight: (head) => head.startsWith(answer),
    }
  })
  let turn = 0
  return () => visits[turn++ % visits.length]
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

/** The clicks that the API shows, once they have caught up or the time is over. */
async function settledClicks(tokiba, sent) {
  for (const deadline = Date.now() + COUNT_LIMIT_MS; ; await sleep(1000)) {
    const counted = await sumClicks(tokiba)
    if (counted >= sent || Date.now() > deadline) return counted
  }
}

export async function run(options) {
  const { rounds, seconds } = options
  const tokiba = await (await install(options, { TOKIBA_MODULES: 'links' })).serve()
  console.error(`making ${KEYS} links`)
  const links = await createLinks(tokiba)
  const bareServer = fileURLToPath(new URL('bare-server.js', import.meta.url))
  const bare = await startNode([bareServer], { input: JSON.stringify(links), ready: /^port (\d+)/ })
  const [loadBare, loadTokiba] = [bare.port, tokiba.port].map((port) => {
    const next = visitsTo(port, links)
    return () => load({ port, connections: CONNECTIONS, seconds, next })
  })

  let [sent, counted] = [0, 0]
  async function loadAndCount() {
    const result = await loadTokiba()
    sent += result.count
    // Also keeps Tokiba's counting out of the baseline's round, which it would slow.
    counted = await settledClicks(tokiba, sent)
    return result
  }

  const results = await interleave({ bare: loadBare, tokiba: loadAndCount }, rounds)
  const ratios = results.map((round) => round.tokiba.perSecond / round.bare.perSecond)
  const ratio = median(ratios)
  const range = `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}`
  const p99Ms = Math.max(...results.map((round) => round.tokiba.p99Ms))
  return {
    figures: { ratio, p99Ms, sent, counted, rounds: results },
    goals: [
      { isMet: ratio >= MIN_RATIO, text: `${ratio.toFixed(2)} of the bare rate (${range}); at least ${MIN_RATIO}` },
      { isMet: p99Ms < MAX_P99_MS, text: `p99 ${p99Ms.toFixed(1)} ms in the worst round; under ${MAX_P99_MS} ms` },
      { isMet: counted === sent, text: `${counted} clicks recorded of ${sent} redirects; every one` },
    ],
  }
}
