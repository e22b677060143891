export const PAGE_ROWS = 50
const REST_MS = 1000
const POLL_MS = 60_000

/** As web/judge/refetch.ts: reads never overlap, and what is asked meanwhile makes one more after an uneven rest. */
function paced(read, { wait }, random) {
  let isBusy = false
  let askedAt
  return async () => {
    askedAt ??= performance.now()
    if (isBusy) return
    isBusy = true
    for (let restedAt = 0; askedAt !== undefined; ) {
      const dueAt = Math.max(askedAt, restedAt)
      askedAt = undefined
      await read(dueAt)
      const restMs = REST_MS * (1 + random())
      restedAt = performance.now() + restMs
      await wait(restMs)
    }
    isBusy = false
  }
}

/**
 * Opens the scoreboard's tab, and keeps it up to date as web/judge/contests/setup/use-contest-updates.ts and
 * web/site/bell.tsx do. `onPage(bytes, dueAt)` gets each page of the board, and `onHint()` each hint that it has changed.
 */
export async function watchBoard(browser, { contestId, entrantId, userId, cursor }, { onPage, onHint }, random) {
  const contest = `/contests/${contestId}`
  async function readBoard(dueAt) {
    const bytes = await browser.get(`${contest}/scoreboard?view=public&limit=${PAGE_ROWS}&cursor=${cursor}`)
    if (bytes) onPage(bytes, dueAt)
  }
  const readDesk = () => browser.get(`${contest}/clarifications/summary`)
  const readBell = () => browser.get('/notifications/unread')
  const readAll = (dueAt) => Promise.all([browser.get(contest), readDesk(), readBoard(dueAt)])
  const [scoreboard, clarifications, all] = [readBoard, readDesk, readAll].map((read) => paced(read, browser, random))
  /** This tab shows nothing that the other kinds of event change. */
  const refetchers = { scoreboard, clarifications, contest: all }

  await Promise.all([readAll(performance.now()), readBell()])
  await browser.follow([`contest:${contestId}`, `contest-entrant:${entrantId}`, `notifications:${userId}`], {
    onReady: () => void Promise.all([all(), readBell()]),
    onEvent({ topic, data }) {
      if (topic.startsWith('notifications:')) return void readBell()
      if (data.kind === 'scoreboard') onHint()
      void refetchers[data.kind]?.()
    },
  })
  async function poll() {
    // People did not all open the page in the same second.
    for (await browser.wait(POLL_MS * random()); ; await browser.wait(POLL_MS)) void all()
  }
  void poll()
}
