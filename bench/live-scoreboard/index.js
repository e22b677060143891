import { setTimeout as sleep } from 'node:timers/promises'
import { seededRandom } from '../feed/graphs.js'
import { openBeside } from '../harness/app.js'
import { atRate, createTally, saturate } from '../harness/client.js'
import { install } from '../harness/installation.js'
import { createProblem, requireLanguage, sumSolution, sumTests } from '../harness/judging.js'
import { onStop } from '../harness/processes.js'
import { median, spread } from '../harness/rounds.js'
import { openBrowser } from './browser.js'
import { recompute, requireOwnPage, untilAllShow, untilVerdicts } from './checks.js'
import { seedLiveContest } from './seed.js'
import { PAGE_ROWS, watchBoard } from './viewer.js'

const VIEWERS = 1000
const JOINING_AT_ONCE = 16
/** One in this many has turned to the page that held their own row. The others stay on the first. */
const ON_OWN_PAGE = 5
const VERDICTS_PER_SECOND = 2
/** A server that holds back verdicts has fewer pages to serve. */
const LEAST_SHARE_JUDGED = 0.8
const GOAL_P99_MS = 100

async function setUp(options, random) {
  const site = await install(options, { TOKIBA_LANGUAGES: 'c' })
  const server = await site.serve()
  await requireLanguage(server.api, 'c')
  const problemId = await createProblem(server.api, sumTests(1))
  const app = await openBeside(site.settings)
  onStop(() => app.close())
  const judge = app.modules.judge.context
  const entrants = Math.round(VIEWERS * options.scale)
  const { contestId, people } = await seedLiveContest(judge, { entrants, problemId, secret: site.secret }, random)
  const places = new Map((await recompute(judge, contestId)).map(({ id }, place) => [id, place]))
  const viewers = people.map((person, number) => {
    const place = places.get(person.entrantId)
    return { ...person, contestId, place, cursor: number % ON_OWN_PAGE === 0 ? place - (place % PAGE_ROWS) : 0 }
  })
  return { server, judge, problemId, contestId, viewers }
}

function describe({ rounds, refused, dropped, verdictsPerSecond }, viewers) {
  const of = (name, digits) =>
    spread(
      rounds.map((round) => round[name]),
      digits,
    )
  return [
    `with ${viewers} viewers and ${verdictsPerSecond.toFixed(1)} verdicts a second, ${of('perSecond', 0)} pages a second`,
    `have p50 ${of('p50Ms', 1)} ms and p99 ${of('p99Ms', 1)} ms; under ${GOAL_P99_MS} ms in every round.`,
    `${refused} requests were refused and ${dropped} streams dropped`,
  ].join(' ')
}

export async function run(options) {
  const random = seededRandom(7)
  const { server, judge, problemId, contestId, viewers } = await setUp(options, random)
  const counts = { refused: 0, dropped: 0, hints: 0 }
  const roundMs = options.seconds * 1000
  const tallies = Array.from({ length: options.rounds }, createTally)
  let startsAt = Number.POSITIVE_INFINITY

  await saturate(JOINING_AT_ONCE, viewers, (viewer) => {
    viewer.browser = openBrowser(server.port, viewer, counts)
    onStop(viewer.browser.close)
    function onPage(bytes, dueAt) {
      tallies[Math.floor((dueAt - startsAt) / roundMs)]?.note(dueAt)
      requireOwnPage(bytes, viewer, viewers.length)
      viewer.shown = bytes
    }
    return watchBoard(viewer.browser, viewer, { onPage, onHint: () => counts.hints++ }, random)
  })

  const expected = new Map()
  async function submit({ browser }, isRight) {
    const sent = { contest_id: contestId, problem_id: problemId, ...sumSolution('c', { isRight }) }
    expected.set((await browser.post('/submissions', sent)).id, isRight ? 'AC' : 'WA')
  }
  const leader = viewers.find(({ place }) => place === 0)
  const others = viewers.filter((viewer) => viewer !== leader)
  const [loopBefore, cpuBefore] = [performance.eventLoopUtilization(), server.cpuMs()]
  const seconds = (options.rounds + 1) * options.seconds
  // One round's time warms up.
  startsAt = performance.now() + roundMs
  const [from, to] = [Date.now() + roundMs, Date.now() + seconds * 1000]
  await Promise.all([
    atRate({ perSecond: VERDICTS_PER_SECOND, seconds }, (turn) => submit(others[turn % others.length], turn % 3 === 0)),
    sleep(seconds * 1000),
  ])
  const busy = {
    load: performance.eventLoopUtilization(loopBefore).utilization,
    server: (server.cpuMs() - cpuBefore) / (seconds * 1000),
  }

  // The last verdict changes the first page, so nobody who stays there can be right by chance.
  await submit(leader, true)
  const judgedAt = (await untilVerdicts(judge, contestId, expected)).map(({ judged_at }) => judged_at)
  await untilAllShow(viewers, await recompute(judge, contestId))
  const settledMs = Date.now() - Math.max(...judgedAt)

  const rounds = tallies
    .map(({ sum }) => sum())
    .map((round) => ({ ...round, perSecond: round.count / options.seconds }))
  const verdictsPerSecond = (judgedAt.filter((at) => at >= from && at < to).length * 1000) / (to - from)
  const p99Ms = median(rounds.map((round) => round.p99Ms))
  const figures = {
    viewers: viewers.length,
    p99Ms,
    rounds,
    ...counts,
    verdicts: judgedAt.length,
    verdictsPerSecond,
    settledMs,
    busy,
  }
  console.error(
    `the server used ${busy.server.toFixed(2)} cores, and the load's event loop was busy for ${busy.load.toFixed(2)} of the time`,
  )
  const isWhole = counts.refused + counts.dropped === 0 && verdictsPerSecond >= LEAST_SHARE_JUDGED * VERDICTS_PER_SECOND
  return {
    figures,
    goals: [
      {
        isMet: isWhole && rounds.every((round) => round.count > 0 && round.p99Ms < GOAL_P99_MS),
        text: `${describe(figures, viewers.length)}. All showed the final board ${settledMs} ms after the last verdict`,
      },
    ],
  }
}
