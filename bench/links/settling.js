import { setTimeout as sleep } from 'node:timers/promises'

const COUNT_LIMIT_MS = 120_000
const QUIET_LIMIT_MS = 60_000
const QUIET_MS = 250
const QUIET_CORES = 0.1

/** Resolves to `count()` once it has reached `sent`, or the time is over. */
export async function caughtUp(count, sent) {
  for (const deadline = Date.now() + COUNT_LIMIT_MS; ; await sleep(1000)) {
    const counted = await count()
    if (counted >= sent || Date.now() > deadline) return counted
  }
}

/** Waits for what a server does after a round, which would slow the next contender's. */
export async function untilQuiet({ cpuMs }) {
  for (const deadline = Date.now() + QUIET_LIMIT_MS; Date.now() < deadline; ) {
    const before = cpuMs()
    await sleep(QUIET_MS)
    if (!(cpuMs() - before > QUIET_CORES * QUIET_MS)) return
  }
}
