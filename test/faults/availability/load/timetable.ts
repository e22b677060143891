import { existsSync, readFileSync } from 'node:fs'

export const TICK_MS = 5
const WARM_UP_MS = 10_000
const LEAST_PACE = 0.15
const STATISTICS = '/proc/self/schedstat'
const SAMPLE_MS = 1000
const SAMPLES_KEPT = 6
/** On a machine of its own, this process waits for a core less than so many times as long as it runs. */
const CROWDED = 2

function sample() {
  const [ran, waited] = existsSync(STATISTICS) ? readFileSync(STATISTICS, 'utf8').split(' ').map(Number) : [0, 0]
  return { ran, waited }
}

/**
 * A clock for redirects, which are `cheap`, and one for `costly` requests. Each has the `seconds` that have passed on it,
 * and its `pace`, up to 1. They start slowly, and slow down on a machine that has too little processor time, where the
 * load would otherwise measure speed. The site's answers never affect them.
 */
export function startTimetables(signal) {
  const timetables = { cheap: { seconds: 0, pace: 0 }, costly: { seconds: 0, pace: 0 } }
  const samples = [sample()]
  const origin = performance.now()
  let [last, room] = [origin, 1]

  function measureRoom() {
    if (samples.push(sample()) > SAMPLES_KEPT) samples.shift()
    const [ran, waited] = ['ran', 'waited'].map((name) => samples.at(-1)[name] - samples[0][name])
    room = waited > 0 ? (CROWDED * ran) / waited : 1
  }

  function advance() {
    const now = performance.now()
    timetables.cheap.pace = Math.max(LEAST_PACE, Math.min(1, (now - origin) / WARM_UP_MS, room))
    timetables.costly.pace = timetables.cheap.pace ** 2
    for (const each of Object.values(timetables)) each.seconds += (each.pace * (now - last)) / 1000
    last = now
  }

  const timers = [setInterval(measureRoom, SAMPLE_MS), setInterval(advance, TICK_MS)]
  signal.addEventListener('abort', () => timers.forEach(clearInterval))
  return timetables
}
