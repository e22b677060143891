import { fileURLToPath } from 'node:url'
import { atRate, createTally, saturate, withClient } from '../harness/client.js'
import { startNode, stopAll } from '../harness/processes.js'
import { interleave, median, spread } from '../harness/rounds.js'
import { generatedGraph, realGraph, seededRandom, shuffled } from './graphs.js'
import { NEXT_PAGES, readPage, scroller } from './scrolling.js'
import { textOf } from './seed.js'
import { cycle, startSite } from './site.js'

const GRAPHS = { generated: generatedGraph, real: realGraph }
const NAIVE_SERVER = fileURLToPath(new URL('naive-server.js', import.meta.url))
const ACTIVE_SHARE = 0.1
const CALLERS = 16
/** Readers who are in the middle of a scroll at one time. */
const BATCH = 200
const POSTS_PER_SECOND = 20
/** One post in so many is by one of the most followed readers. */
const FAMOUS_EVERY = 10
const LOADED_ROUNDS = 3
const MIN_RATIOS = { first: 8, next: 20 }
const MAX_P99_MS = 200

/** The readers are drawn evenly from all who follow someone. */
function siteOn(graph) {
  const following = [...graph.keys()].filter((user) => graph[user].length > 0)
  const readers = shuffled(following, seededRandom(4)).slice(0, Math.ceil(graph.length * ACTIVE_SHARE))
  return { graph, authors: graph.length, readers, active: readers }
}

/** Times pages of one kind for `seconds`. For next pages, the first ones are read off the clock. */
function measurePages(server, tokens, seconds, kind) {
  const nextToken = cycle([...tokens.values()])
  return () =>
    withClient(server.port, async (call) => {
      const tally = createTally()
      const read = (scroll) => readPage(call, scroll)
      const sums = { ms: 0, cpuMs: 0, posts: 0, degraded: 0 }
      async function timed(scrolls) {
        const [startedAt, cpuBefore] = [performance.now(), server.cpuMs()]
        const pages = await saturate(CALLERS, scrolls, read, tally)
        sums.ms += performance.now() - startedAt
        sums.cpuMs += server.cpuMs() - cpuBefore
        for (const page of pages) sums.posts += page.size
        sums.degraded += pages.filter((page) => page.isDegraded).length
        return pages
      }
      const endsAt = performance.now() + seconds * 1000
      do {
        const starts = Array.from({ length: Math.min(BATCH, Math.ceil(tokens.size / 10)) }, () => ({
          token: nextToken(),
        }))
        let scrolls = await (kind === 'next' ? saturate(CALLERS, starts, read) : timed(starts))
        for (let page = 0; kind === 'next' && page < NEXT_PAGES; page++) {
          scrolls = await timed(scrolls.filter((scroll) => scroll.cursor))
        }
      } while (performance.now() < endsAt)
      const { count, p99Ms } = tally.sum()
      const each = { cpuMs: sums.cpuMs / count, posts: sums.posts / count }
      return { perSecond: (count * 1000) / sums.ms, p99Ms, ...each, degraded: sums.degraded }
    })
}

function authorsOf({ graph, readers }) {
  const followers = new Int32Array(graph.length)
  for (const authors of graph) for (const author of authors) followers[author]++
  const famous = cycle(readers.toSorted((a, b) => followers[b] - followers[a]).slice(0, 10))
  const ordinary = cycle(readers)
  return (turn) => (turn % FAMOUS_EVERY === 0 ? famous() : ordinary())
}

/** Scrolls at half of the rate that the server can keep up, while posts fan out. */
async function measureLoaded(tokiba, site, rates, seconds) {
  const perSecond = (1 + NEXT_PAGES) / (1 / rates.first + NEXT_PAGES / rates.next) / 2
  const [authorAt, random] = [authorsOf(site), seededRandom(5)]
  const writesBefore = await tokiba.countWrites()
  let degraded = 0
  const [reads, posts] = await withClient(tokiba.port, (call) => {
    const scroll = scroller(call, tokiba.tokens)
    return Promise.all([
      atRate({ perSecond, seconds }, () => scroll().then((page) => (degraded += page.isDegraded))),
      atRate({ perSecond: POSTS_PER_SECOND, seconds }, (turn) =>
        call(tokiba.tokens.get(authorAt(turn)), 'POST', '/posts', { text: textOf(random) }),
      ),
    ])
  })
  return { perSecond, reads, posts, degraded, writes: (await tokiba.countWrites()) - writesBefore }
}

async function measureGraph(name, graph, options) {
  const site = siteOn(graph)
  const tokiba = await startSite(name, site, options)
  const env = tokiba.installation.settings
  const startNaive = (kind) => startNode([NAIVE_SERVER, kind], { env, ready: /^port (\d+)/ })
  const pages = (server) => measurePages(server, tokiba.tokens, options.seconds / 2, 'first')
  const contenders = {
    naive: pages(await startNaive('naive')),
    naiveRanked: pages(await startNaive('naiveRanked')),
    canned: pages(await startNaive('canned')),
    first: pages(tokiba),
    next: measurePages(tokiba, tokiba.tokens, options.seconds, 'next'),
  }
  const rounds = await interleave(contenders, options.rounds)
  const medians = (of) =>
    Object.fromEntries(Object.keys(contenders).map((kind) => [kind, median(rounds.map(of(kind)))]))
  const rates = medians((kind) => (round) => round[kind].perSecond)
  return {
    rates,
    ratios: medians((kind) => (round) => round[kind].perSecond / round.naive.perSecond),
    rankedRatios: medians((kind) => (round) => round[kind].perSecond / round.naiveRanked.perSecond),
    cpuMs: medians((kind) => (round) => round[kind].cpuMs),
    postsPerPage: medians((kind) => (round) => round[kind].posts),
    loaded: await measureLoaded(tokiba, site, rates, LOADED_ROUNDS * options.seconds),
    rounds,
  }
}

function goalsOf(name, { ratios, rankedRatios, loaded, rounds }) {
  const degraded = rounds.reduce((sum, { first, next }) => sum + first.degraded + next.degraded, loaded.degraded)
  const ratiosOf = (kind) => rounds.map((round) => round[kind].perSecond / round.naive.perSecond)
  const load = `${Math.round(loaded.perSecond)} pages/s, while ${loaded.posts.count} posts made ${loaded.writes} inbox writes`
  return [
    ...Object.entries(MIN_RATIOS).map(([kind, least]) => ({
      isMet: ratios[kind] >= least,
      text: `${kind} pages at ${spread(ratiosOf(kind), 1)} times the naive query (${rankedRatios[kind].toFixed(1)} times the ranked one); at least ${least}`,
    })),
    {
      isMet: loaded.reads.p99Ms < MAX_P99_MS && loaded.writes > 0,
      text: `p99 ${loaded.reads.p99Ms.toFixed(1)} ms at ${load}; under ${MAX_P99_MS} ms`,
    },
    { isMet: degraded === 0, text: `${degraded} pages were degraded; none` },
  ].map((goal) => ({ ...goal, text: `${name} graph: ${goal.text}` }))
}

export async function run(options) {
  const [figures, goals] = [{ scale: options.scale }, []]
  for (const name of options.graph ? [options.graph] : Object.keys(GRAPHS)) {
    const graph = GRAPHS[name](options.scale)
    if (!graph) {
      goals.push({ isMet: false, text: `${name} graph: not measured, since TOKIBA_CONFORMANCE_DIR does not hold it` })
      continue
    }
    console.error(`${name} graph`)
    figures[name] = await measureGraph(name, graph, options).finally(stopAll)
    const { rounds, cpuMs, postsPerPage } = figures[name]
    for (const kind of Object.keys(cpuMs)) {
      const rates = rounds.map((round) => round[kind].perSecond)
      const each = `${cpuMs[kind].toFixed(2)} ms of CPU and ${postsPerPage[kind].toFixed(1)} posts a page`
      console.error(`median    ${kind} ${spread(rates, 0)}/s, ${each}`)
    }
    goals.push(...goalsOf(name, figures[name]))
  }
  return { figures, goals }
}
