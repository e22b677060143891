import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { onStop } from '../harness/processes.js'
import { targetOf } from './importing.js'
import { until } from './until.js'

const POLL_MS = 250

/** Visitors who follow each of the site's links in turn. A wrong answer fails their timetable. */
export function startVisitors({ api, port, sizes }) {
  const keys = Array.from({ length: sizes.links }, (_, number) => `visited-${number}`)
  const workerData = { port, links: keys.map((key) => [key, targetOf(key)]) }
  const thread = new Worker(new URL('visitor-thread.js', import.meta.url), { workerData })
  onStop(() => thread.terminate())
  let failure
  thread.on('error', (error) => (failure = error))
  let sent = 0
  return {
    /** One `{perSecond, seconds}` at a time. */
    async visit(timetable) {
      if (failure) throw failure
      thread.postMessage(timetable)
      const [latency] = await once(thread, 'message')
      sent += latency.count
      return latency
    },
    /** The first link must come to show each of its visits as a click. */
    async checkClicks() {
      const visits = Math.ceil(sent / keys.length)
      const clicks = await until(`${visits} clicks`, POLL_MS, async () => {
        const { click_count } = await api('GET', `/links/${keys[0]}`)
        return click_count >= visits && click_count
      })
      if (clicks !== visits) throw new Error(`${visits} visits were counted as ${clicks} clicks`)
      return sent
    },
  }
}
