import { availableParallelism } from 'node:os'
import { interleave, median, spread } from '../harness/rounds.js'
import { during } from '../mixed-load/activity.js'
import { importingLinks, importingPackages } from '../mixed-load/importing.js'
import { startMixedSite } from '../mixed-load/site.js'
import { startVisitors } from '../mixed-load/visitors.js'
import { fanningOut, judging } from '../mixed-load/work.js'

const PER_SECOND = 1000
const IMPORTED_LINKS = 100_000
const PACKAGE_TESTS = 100
const POSTERS = 4
const MAX_P99_MS = 100
const MIN_SHARE = 0.95

async function workOf(site) {
  return {
    // One more than can be judged at once, so that no slot waits for the next.
    judging: { work: judging(site), lanes: site.sized(availableParallelism() + 1, 1) },
    linkImports: { work: importingLinks(site, site.sized(IMPORTED_LINKS, 1)) },
    packageImports: { work: await importingPackages(site, site.sized(PACKAGE_TESTS, 2)) },
    fanOuts: { work: fanningOut(site), lanes: site.sized(POSTERS, 1) },
  }
}

function describe({ p50Ms, p99Ms, work = {} }) {
  const advances = Object.entries(work).map(([name, { advances }]) => `, ${name} +${advances}`)
  return `p50 ${p50Ms.toFixed(1)} ms, p99 ${p99Ms.toFixed(1)} ms${advances.join('')}`
}

function underWay(name, rounds) {
  const [share, advances] = ['share', 'advances'].map((key) => Math.min(...rounds.map(({ work }) => work[name][key])))
  return {
    isMet: share >= MIN_SHARE && advances > 0,
    text: `${name} under way for ${Math.floor(100 * share)}% of the worst round, and advanced ${advances} times; ${100 * MIN_SHARE}%, and once`,
  }
}

export async function run(options) {
  const site = await startMixedSite(options)
  const [visitors, activities] = [startVisitors(site), await workOf(site)]
  const timetable = { perSecond: site.sized(PER_SECOND, 100), seconds: options.seconds }
  // These come first, since the work cannot be paused between rounds: an import would run on.
  const quietRounds = await interleave({ quiet: () => visitors.visit(timetable) }, options.rounds, describe)

  const { result: busyRounds, done } = await during(activities, (between) => {
    async function busy() {
      const startedAt = performance.now()
      const latency = await visitors.visit(timetable)
      return { ...latency, work: between(startedAt, performance.now()) }
    }
    return interleave({ busy }, options.rounds, describe)
  })
  const redirects = await visitors.checkClicks()

  const rounds = busyRounds.map(({ busy }) => busy)
  const [p99s, quietP99s] = [rounds.map(({ p99Ms }) => p99Ms), quietRounds.map(({ quiet }) => quiet.p99Ms)]
  return {
    figures: { ...timetable, p99Ms: median(p99s), quietP99Ms: median(quietP99s), redirects, done, rounds },
    goals: [
      {
        isMet: Math.max(...p99s) < MAX_P99_MS,
        text: `p99 of ${timetable.perSecond} redirects a second is ${spread(p99s, 1)} ms, and ${spread(quietP99s, 1)} ms on the quiet server; under ${MAX_P99_MS} ms in every round`,
      },
      ...Object.keys(activities).map((name) => underWay(name, rounds)),
    ],
  }
}
