import { setMaxListeners } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { onStop } from '../harness/processes.js'

/** The part of a period that at least one of the `[start, end]` spans covers. */
export function coveredShare(spans, from, to) {
  let [covered, reached] = [0, from]
  for (const [start, end] of spans.toSorted(([a], [b]) => a - b)) {
    const until = Math.min(end, to)
    covered += Math.max(0, until - Math.max(start, reached))
    reached = Math.max(reached, until)
  }
  return covered / (to - from)
}

/**
 * Repeats `work(turn, {advance, signal})` on each of `lanes`. A lane begins a turn every `everyMs`, or as soon as its
 * last one ends. `advance()` notes progress within a long turn, and `signal` tells when the load is to stop.
 */
function startActivity({ work, lanes = 1, everyMs = 0 }, signal) {
  const [spans, advances] = [[], []]
  const advance = () => advances.push(performance.now())
  let turns = 0
  async function runLane(_, lane) {
    const rest = (ms) => ms > 0 && sleep(ms, undefined, { signal }).catch(() => {})
    await rest((everyMs * lane) / lanes)
    while (!signal.aborted) {
      const span = [performance.now(), Number.POSITIVE_INFINITY]
      spans.push(span)
      await work(turns++, { advance, signal })
      span[1] = performance.now()
      advance()
      await rest(span[0] + everyMs - span[1])
    }
  }
  return {
    ended: Promise.all(Array.from({ length: lanes }, runLane)).then(() => turns),
    between: (from, to) => ({
      share: coveredShare(spans, from, to),
      advances: advances.filter((at) => at >= from && at <= to).length,
    }),
  }
}

const mapValues = (object, change) => Object.fromEntries(Object.entries(object).map(([k, v]) => [k, change(v)]))

/**
 * Keeps the named activities going while `measure(between, signal)` runs, and lets their last turns finish. `between(from, to)`
 * says what each did in that time. Resolves to its `result`, and the turns that each has `done`. A failure ends it all.
 */
export async function during(activities, measure) {
  const stopping = new AbortController()
  setMaxListeners(0, stopping.signal)
  onStop(() => stopping.abort())
  const running = mapValues(activities, (activity) => startActivity(activity, stopping.signal))
  const between = (from, to) => mapValues(running, (activity) => activity.between(from, to))
  const [result, ...done] = await Promise.all([
    measure(between, stopping.signal).finally(() => stopping.abort()),
    ...Object.entries(running).map(async ([name, { ended }]) => [name, await ended]),
  ])
  return { result, done: Object.fromEntries(done) }
}
