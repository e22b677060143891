import { useSyncExternalStore } from 'react'
import { createStore } from '../../kit/store.ts'

const SECOND_MS = 1000
/** An answer that was slow on its way makes the server seem behind. Only a larger step sets the clock back. */
const SLOW_ANSWER_MS = 3000

let offsetMs: number | undefined
let timer: ReturnType<typeof setTimeout> | undefined
const now = createStore(Date.now())

export function serverNow(): number {
  return Date.now() + (offsetMs ?? 0)
}

function tick(): void {
  clearTimeout(timer)
  now.set(serverNow())
  timer = setTimeout(tick, SECOND_MS - (serverNow() % SECOND_MS))
}

/** Takes the time from an answer that has just arrived. The clock may lag the server's by its journey, but never leads. */
export function setServerTime(time: string): void {
  const measuredMs = Date.parse(time) - Date.now()
  if (offsetMs === undefined || measuredMs > offsetMs || measuredMs < offsetMs - SLOW_ANSWER_MS) offsetMs = measuredMs
  tick()
}

/** The server's time in milliseconds, whatever this computer's clock says. Renders again each second. */
export function useServerNow(): number {
  return useSyncExternalStore(now.subscribe, now.get)
}
