import { setTimeout as sleep } from 'node:timers/promises'
import { seededRandom } from '../../../../bench/feed/graphs.js'
import { REGIONS } from '../history.ts'
import { accountLoad } from './accounts.ts'
import { feedLoad } from './feed.ts'
import { judgeLoad } from './judge.ts'
import { linkLoad } from './links.ts'
import { startTimetables, TICK_MS } from './timetable.ts'

export function createDice(seed) {
  const random = seededRandom(seed)
  const below = (bound) => Math.floor(random() * bound)
  return { below, pick: (values) => values[below(values.length)], chance: (share) => random() < share }
}

/**
 * Takes turns on a timetable, however slow the answers, so that an outage meets its full share of requests. Turns
 * alternate between the regions. One that finds `mostAtOnce` others under way is left out, and counted.
 */
async function runStream({ perSecond, mostAtOnce, isCheap, step }, dice, timetables, signal) {
  const timetable = isCheap ? timetables.cheap : timetables.costly
  const underWay = new Set()
  let [due, taken, leftOut] = [0, 0, 0]
  let failure
  for (; !signal.aborted && !failure; await sleep(TICK_MS)) {
    for (; due < timetable.seconds * perSecond; due++) {
      if (underWay.size >= mostAtOnce * timetable.pace) {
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
  const timetables = startTimetables(stopping.signal)
  const running = streams.map(([, stream], n) =>
    runStream(stream, createDice(seed * 100 + n), timetables, stopping.signal),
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
