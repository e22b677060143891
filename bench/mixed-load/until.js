import { setTimeout as sleep } from 'node:timers/promises'

const LIMIT_MS = 300_000

/** Polls `read` until it gives something, and resolves to that. */
export async function until(what, everyMs, read) {
  for (const limitAt = performance.now() + LIMIT_MS; performance.now() < limitAt; await sleep(everyMs)) {
    const found = await read()
    if (found) return found
  }
  throw new Error(`Waited too long for ${what}`)
}
