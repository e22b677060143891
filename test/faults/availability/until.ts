import { setTimeout as sleep } from 'node:timers/promises'

/** Only ends a run that is stuck. */
const LIMIT_MS = 180_000

/** Asks until `look` gives something, and returns that. */
export async function until(what, look, everyMs = 100) {
  for (const deadline = Date.now() + LIMIT_MS; Date.now() < deadline; await sleep(everyMs)) {
    const found = await look()
    if (found) return found
  }
  throw new Error(`Gave up waiting for ${what}`)
}
