import { setTimeout as sleep } from 'node:timers/promises'
import { install } from '../harness/installation.js'
import { median } from '../harness/rounds.js'
import { seedLinks } from '../links/seed.js'

const LINKS = 1_000_000
const MAX_WAIT_MS = 50
const MAX_PAGE_MS = 100
const MAX_SCAN_MS = 2000
const PAGE_LINKS = 50

/** What the dashboard asks for, how many items it must get, and in what time. */
function casesFor(oldest, scale) {
  const list = (query) => `/links?${new URLSearchParams({ limit: PAGE_LINKS, ...query })}`
  return [
    ['first page', list({}), PAGE_LINKS],
    ['last page', list({ cursor: oldest.id }), 0],
    ['tags', '/link-tags?limit=100', 100],
    ['a tag on half of the links', list({ tag: 'half' }), PAGE_LINKS],
    [
      'a tag on one link in 2,000',
      list({ tag: 'campaign-7' }),
      Math.min(PAGE_LINKS, Math.ceil((LINKS * scale - 7) / 2000)),
    ],
    ['a common word', list({ q: 'webinar' }), PAGE_LINKS],
    ['a whole key', list({ q: oldest.short_key }), 1],
    ['a word only in the oldest link', list({ q: 'needle' }), 1, MAX_SCAN_MS],
    ['that word and the common tag', list({ q: 'needle', tag: 'half' }), 1, MAX_SCAN_MS],
    ['a status that no link has', list({ status: 'disabled' }), 0, MAX_SCAN_MS],
  ]
}

/** Also asks for a redirect over and over meanwhile. Its longest wait bounds how long the event loop was held. */
async function timeBeside(visit, work) {
  let [isDone, waitMs] = [false, 0]
  async function keepVisiting() {
    for (; !isDone; await sleep(5)) {
      const sentAt = performance.now()
      await visit()
      waitMs = Math.max(waitMs, performance.now() - sentAt)
    }
  }
  const startedAt = performance.now()
  const timed = work().then(() => performance.now() - startedAt)
  const [ms] = await Promise.all([timed.finally(() => (isDone = true)), keepVisiting()])
  return { ms, waitMs }
}

export async function measureLists({ port, api }, oldest, { rounds, scale }) {
  const visit = () => fetch(`http://127.0.0.1:${port}/${oldest.short_key}`, { redirect: 'manual' })
  await visit()
  const results = []
  for (const [name, path, expected, maxMs = MAX_PAGE_MS] of casesFor(oldest, scale)) {
    async function ask() {
      const { items } = await api('GET', path)
      if (items.length !== expected) throw new Error(`${path} gave ${items.length} items instead of ${expected}`)
    }
    const times = []
    while (times.length < rounds) times.push(await timeBeside(visit, ask))
    const waitMs = Math.max(...times.map((time) => time.waitMs))
    results.push({ name, ms: median(times.map((time) => time.ms)), waitMs, maxMs })
  }
  return results
}

export async function run(options) {
  const seed = ({ location, admin }) => seedLinks(location, admin.id, Math.round(LINKS * options.scale))
  const installation = await install(options, { TOKIBA_MODULES: 'links' }, { name: 'link-lists', seed })
  const results = await measureLists(await installation.serve(), installation.seeded, options)
  const waitMs = Math.max(...results.map((result) => result.waitMs))
  return {
    figures: { waitMs, results },
    goals: [
      ...results.map(({ name, ms, maxMs }) => ({
        isMet: ms < maxMs,
        text: `${name}: ${Math.round(ms)} ms; under ${maxMs} ms`,
      })),
      {
        isMet: waitMs < MAX_WAIT_MS,
        text: `a redirect waited ${Math.round(waitMs)} ms at most; under ${MAX_WAIT_MS} ms`,
      },
    ],
  }
}
