import { isDeepStrictEqual } from 'node:util'
import { startServer } from '../../dist/app/server.js'
import { readStandings } from '../../dist/modules/judge/contests/board/standings.js'
import { contestChanged } from '../../dist/modules/judge/contests/changes.js'
import { setRunResult } from '../../dist/modules/judge/contests/competing/results.js'
import { findContest, holdContest } from '../../dist/modules/judge/contests/store.js'
import { readSettings } from '../../dist/platform/config/settings.js'
import { createLogger } from '../../dist/platform/telemetry/logger.js'
import { seededRandom } from '../feed/graphs.js'
import { tempFolder } from '../harness/processes.js'
import { interleave, median } from '../harness/rounds.js'
import { seedContest } from './seed.js'

const SMALL = { entrants: 500, runs: 10_000 }
const GROWTH = 10
const PAGE_ROWS = 50
const CALLS_PER_ROUND = 200
const GOAL_RATIO = 1.5
const GOAL_HELD_MS = 50

/** The real server, in this process: no route gives a verdict without judging, and none shows the event loop. */
async function startContest(size, servers) {
  const settings = readSettings({
    ...{ TOKIBA_DATA_DIR: await tempFolder(), TOKIBA_PORT: '0' },
    ...{ TOKIBA_MODULES: 'judge', TOKIBA_QUEUES: 'all,-judge', TOKIBA_LOG_LEVEL: 'error' },
  })
  const server = await startServer({
    settings,
    clock: { now: Date.now },
    log: await createLogger(settings, process.stderr),
  })
  servers.push(server)
  const { app, port } = server
  const judge = app.modules.judge.context
  const random = seededRandom(7)
  const { id, anyVerdict } = await seedContest(judge, size, random)
  const { apiKey } = await app.accounts.createUser({ username: 'bench', role: 'admin', withApiKey: true })

  async function read(query) {
    const url = `http://127.0.0.1:${port}/api/v1/contests/${id}/scoreboard?${new URLSearchParams({ limit: PAGE_ROWS, ...query })}`
    const response = await fetch(url, { headers: query.view ? { 'x-api-key': apiKey } : {} })
    if (!response.ok) throw new Error(`${url} answered ${response.status}: ${await response.text()}`)
    return response.json()
  }

  return {
    read,
    async applyVerdict() {
      const { runId, verdict } = anyVerdict()
      const result = { verdict, share: Number(verdict === 'AC'), subtask_shares: null, is_overridden: 0 }
      await judge.db.transaction(async (tx) => setRunResult(judge, tx, await holdContest(tx, id), runId, result))
      await app.platform.jobs.drain()
    },
    async readAnyPage() {
      const rows = Math.min(PAGE_ROWS, size.entrants)
      const { items } = await read({ cursor: Math.floor(random() * (size.entrants - rows)) })
      if (items.length !== rows) throw new Error(`A page holds ${items.length} rows`)
    },
    async rebuild() {
      await judge.db.transaction((tx) => contestChanged(judge, tx, id, { rerank: true }))
      for (const view of ['public', 'jury']) await read({ view })
    },
    async equalsRecomputation(view) {
      const rows = []
      for (let cursor = '0'; cursor !== null; ) {
        const page = await read({ view, cursor })
        rows.push(...page.items)
        cursor = page.next_cursor
      }
      return isDeepStrictEqual(rows, await readStandings(judge, await findContest(judge.db.primary, id), view))
    },
  }
}

/** `prepare` runs before each call, and is not timed. */
async function timeCalls(call, count, prepare) {
  const times = []
  while (times.length < count) {
    await prepare?.()
    const startedAt = performance.now()
    await call()
    times.push(performance.now() - startedAt)
  }
  const meanMs = times.reduce((sum, ms) => sum + ms) / count
  return { meanMs, perSecond: 1000 / meanMs, p99Ms: times.sort((a, b) => a - b)[Math.floor(0.99 * count)] }
}

/** `heldMs` is the longest that one turn of the event loop took meanwhile. */
async function watchLoop(work) {
  const startedAt = performance.now()
  let [lastAt, heldMs, turn] = [startedAt, 0]
  function tick() {
    const now = performance.now()
    heldMs = Math.max(heldMs, now - lastAt)
    lastAt = now
    turn = setImmediate(tick)
  }
  tick()
  await work().finally(() => clearImmediate(turn))
  return { tookMs: performance.now() - startedAt, heldMs: Math.max(heldMs, performance.now() - lastAt) }
}

const timeVerdicts = (contest, count) => timeCalls(contest.applyVerdict, count)
/** A verdict comes before each, so no page is one that an earlier reader left. */
const timePages = (contest, count) => timeCalls(contest.readAnyPage, count, contest.applyVerdict)

async function compare(text, [small, large], time, { rounds, scale }) {
  console.error(text)
  const count = Math.ceil(CALLS_PER_ROUND * scale)
  const results = await interleave({ small: () => time(small, count), large: () => time(large, count) }, rounds)
  const [smallMs, largeMs] = ['small', 'large'].map((name) => median(results.map((round) => round[name].meanMs)))
  const ratio = median(results.map((round) => round.large.meanMs / round.small.meanMs))
  const measured = `${smallMs.toFixed(2)} ms, and ${largeMs.toFixed(2)} ms at ${GROWTH} times the size`
  return {
    figures: { smallMs, largeMs, ratio },
    goal: {
      isMet: ratio <= GOAL_RATIO,
      text: `${text} takes ${measured}: ${ratio.toFixed(2)} times; at most ${GOAL_RATIO}`,
    },
  }
}

async function measure(options, servers) {
  const sizes = [1, GROWTH].map((times) => ({
    entrants: Math.round(SMALL.entrants * options.scale) * times,
    runs: Math.round(SMALL.runs * options.scale) * times,
  }))
  const contests = [await startContest(sizes[0], servers), await startContest(sizes[1], servers)]
  const [small, large] = contests
  await small.rebuild()
  await large.rebuild()
  const verdict = await compare('applying a verdict', contests, timeVerdicts, options)
  const page = await compare('reading a page', contests, timePages, options)
  const isRight = (await large.equalsRecomputation('public')) && (await large.equalsRecomputation('jury'))
  const search = await timeCalls(() => large.read({ q: 'team 42' }), options.rounds, large.applyVerdict)
  const repeat = await timeCalls(() => large.read({}), Math.ceil(CALLS_PER_ROUND * options.scale))
  console.error(
    `in the larger, a search takes ${search.meanMs.toFixed(1)} ms and an unchanged page ${repeat.meanMs.toFixed(1)} ms`,
  )
  const rebuilds = []
  while (rebuilds.length < options.rounds) rebuilds.push(await watchLoop(large.rebuild))
  const rebuild = {
    tookMs: median(rebuilds.map(({ tookMs }) => tookMs)),
    heldMs: Math.max(...rebuilds.map(({ heldMs }) => heldMs)),
  }
  return {
    figures: {
      sizes,
      verdict: verdict.figures,
      page: page.figures,
      searchMs: search.meanMs,
      unchangedPageMs: repeat.meanMs,
      rebuild,
      isRight,
    },
    goals: [
      verdict.goal,
      page.goal,
      {
        isMet: rebuild.heldMs < GOAL_HELD_MS,
        text: `rebuilding both views of ${sizes[1].entrants} entrants takes ${Math.round(rebuild.tookMs)} ms, and holds the event loop for ${rebuild.heldMs.toFixed(1)} ms at most; under ${GOAL_HELD_MS} ms`,
      },
      { isMet: isRight, text: 'after the verdicts, every page of both views equals a recomputation' },
    ],
  }
}

export async function run(options) {
  const servers = []
  return measure(options, servers).finally(() => Promise.all(servers.map((server) => server.close())))
}
