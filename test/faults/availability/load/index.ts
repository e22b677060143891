import { availableParallelism, loadavg } from 'node:os'
import { setTimeout as sleep } from 'node:timers/promises'
import { seededRandom } from '../../../../bench/feed/graphs.js'
import { REGIONS } from '../history.ts'
import { accountLoad } from './accounts.ts'
import { feedLoad } from './feed.ts'
import { judgeLoad } from './judge.ts'
import { linkLoad } from './links.ts'

const TICK_MS = 5
const WARM_UP_MS = 3000
const LEAST_PACE = 0.05
/** More waiting tasks for each core than a run makes by itself. */
const CROWDED = 3

/** The load rises while the processes warm up, and yields to other work on the machine. The answers never affect it. */
function paceAt(elapsedMs) {
  const room = (CROWDED * availableParallelism()) / loadavg()[0]
  return Math.max(LEAST_PACE, Math.min(1, elapsedMs / WARM_UP_MS, room ** 2))
}

export function createDice(seed) {
  const random = seededRandom(seed)
  const below = (bound) => Math.floor(random() * bound)
  return { below, pick: (values) => values[below(values.length)], chance: (share) => random() < share }
}

/** `seconds` is how much of the timetable has passed. */
function startTimetable(signal) {
  const timetable = { seconds: 0 }
  const origin = performance.now()
  let last = origin
  const timer = setInterval(() => {
    const now = performance.now()
    timetable.seconds += (paceAt(now - origin) * (now - last)) / 1000
    last = now
  }, TICK_MS)
  signal.addEventListener('abort', () => clearInterval(timer))
  return timetable
}

/**
 * Takes turns on a timetable, however slow the answers, so that an outage meets its full share of requests. Turns
 * alternate between the regions. One that finds `mostAtOnce` others under way is left out, and counted.
 */
async function runStream({ perSecond, mostAtOnce, step }, dice, timetable, signal) {
  const underWay = new Set()
  let [due, taken, leftOut] = [0, 0, 0]
  let failure
  for (; !signal.aborted && !failure; await sleep(TICK_MS)) {
    for (; due < timetable.seconds * perSecond; due++) {
      if (underWay.size >= mostAtOnce) {
        leftOut++
        continue
      }
      const [region, other] = taken++ % 2 ? REGIONS : REGIONS.toReversed()
      const turn = step({ dice, region, other })
        .catch((error) => (failure ??= error))
        .finally(() => underWay.delete(turn))
      underWay.add(turn)
    }
  }
  await Promise.all(underWay)
  return { leftOut, failure }
}

/** Makes the first links and posts, then runs until `stop`, which gives the turns that each stream left out. */
export async function startLoad(recorder, population, seed) {
  const parts = [linkLoad, feedLoad, judgeLoad, accountLoad].map((part) => part(recorder, population))
  const [links, feed, judge] = parts
  await Promise.all([links.prepare(createDice(seed)), feed.prepare(createDice(seed))])
  const stopping = new AbortController()
  const streams = parts.flatMap((part) => Object.entries(part.streams))
  const timetable = startTimetable(stopping.signal)
  const running = streams.map(([, stream], n) =>
    runStream(stream, createDice(seed * 100 + n), timetable, stopping.signal),
  )
  return {
    submit: judge.submit,
    publish: feed.publish,
    async stop() {
      stopping.abort()
      const results = await Promise.all(running)
      for (const { failure } of results) if (failure) throw failure
      return Object.fromEntries(streams.map(([name], n) => [name, results[n].leftOut]))
    },
  }
}
