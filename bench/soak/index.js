import { setTimeout as sleep } from 'node:timers/promises'
import { during } from '../mixed-load/activity.js'
import { importingLinks, importingPackages } from '../mixed-load/importing.js'
import { startMixedSite } from '../mixed-load/site.js'
import { startVisitors } from '../mixed-load/visitors.js'
import { fanningOut, judging } from '../mixed-load/work.js'
import { levelOf, MEASURES } from './level.js'
import { memoryReader } from './memory.js'
import { browsing, listening } from './people.js'

const MINUTE_MS = 60_000
const SAMPLE_MS = 2000
const LEAST_SAMPLES = 8
const NAMES = { residentMb: 'resident memory', heapMb: 'the heap' }

/** Paced, so that the load stays the same from start to end however fast the server is. */
async function workOf(site, visitors, heard, lengthMs) {
  const { sized } = site
  const timetable = { perSecond: sized(500, 50), seconds: Math.min(10, lengthMs / 1000) }
  return {
    visits: { work: () => visitors.visit(timetable) },
    judging: { work: judging(site), everyMs: 5000 },
    linkImports: { work: importingLinks(site, sized(5000, 1)), everyMs: 30_000 },
    packageImports: { work: await importingPackages(site, sized(100, 2)), everyMs: 30_000 },
    fanOuts: { work: fanningOut(site), lanes: sized(5, 1), everyMs: 1000 },
    browsing: { work: browsing(site), lanes: sized(10, 3), everyMs: 1000 },
    streams: { work: listening(site, Math.min(30_000, lengthMs / 2), heard), lanes: sized(200, 4) },
  }
}

function summarise(samples, work, minute) {
  const of = (name) => samples.map((sample) => sample[name])
  const [residentMb, heapMb] = Object.entries(MEASURES).map(([name, measure]) => measure(of(name)))
  const { filesMb } = samples.at(-1)
  const cells = [
    `minute ${String(minute).padStart(2)}`,
    `resident ${residentMb.toFixed(0)} MB and ${filesMb.toFixed(0)} of files`,
    `heap ${heapMb.toFixed(0)} to ${Math.max(...of('heapMb')).toFixed(0)} MB`,
    ...Object.entries(work).map(([name, { advances }]) => `${name} +${advances}`),
  ]
  console.error(cells.join('   '))
  return { minute, residentMb, filesMb, heapMb, work }
}

async function sampleFor(lengthMs, readMemory, between, signal) {
  const count = Math.max(LEAST_SAMPLES, Math.round(lengthMs / SAMPLE_MS))
  const startedAt = performance.now()
  const [samples, minutes] = [[], []]
  let [first, since] = [0, startedAt]
  while (samples.length < count) {
    const dueMs = (lengthMs * (samples.length + 1)) / count
    await sleep(Math.max(0, startedAt + dueMs - performance.now()), undefined, { signal })
    samples.push(await readMemory())
    if (samples.length < count && dueMs < (minutes.length + 1) * MINUTE_MS) continue
    minutes.push(summarise(samples.slice(first), between(since, performance.now()), minutes.length + 1))
    ;[first, since] = [samples.length, performance.now()]
  }
  return { samples, minutes }
}

export async function run(options) {
  const lengthMs = options.minutes * MINUTE_MS
  const site = await startMixedSite(options)
  const [visitors, readMemory, heard] = [startVisitors(site), await memoryReader(site), { events: 0 }]
  const activities = await workOf(site, visitors, heard, lengthMs)
  const { result, done } = await during(activities, (...load) => sampleFor(lengthMs, readMemory, ...load))
  const redirects = await visitors.checkClicks()

  const { samples, minutes } = result
  const levels = Object.fromEntries(Object.keys(MEASURES).map((name) => [name, levelOf(samples, name)]))
  const wholeMinutes = minutes.slice(0, Math.max(1, Math.floor(options.minutes)))
  const stalled = Object.keys(activities).filter((name) => wholeMinutes.some(({ work }) => work[name].advances === 0))
  return {
    figures: { minutes, levels, redirects, done, events: heard.events },
    goals: [
      ...Object.entries(levels).map(([name, { early, late, allowed, isLevel }]) => ({
        isMet: isLevel,
        text: `${NAMES[name]} was ${early.toFixed(1)} MB in the second quarter of ${options.minutes} minutes, and ${late.toFixed(1)} MB in the last; at most ${allowed.toFixed(1)} MB more`,
      })),
      {
        isMet: stalled.length === 0,
        text: `work that stood still for a minute: ${stalled.join(', ') || 'none'}; none`,
      },
      {
        isMet: heard.events > 0,
        text: `${done.streams} live streams came and went, and heard ${heard.events} events; some`,
      },
    ],
  }
}
