import { host } from './host.ts'

type Callback = (...args: unknown[]) => unknown

let ticks: (() => unknown)[] = []
/** Those that are due at once, in order. */
const tasks = new Set<Timer>()
const timers = new Set<Timer>()

export class Timer {
  work: () => unknown
  dueAt = 0
  periodMs: number | undefined
  keepsAlive = true

  constructor(work: () => unknown) {
    this.work = work
  }

  ref(): this {
    this.keepsAlive = true
    return this
  }

  unref(): this {
    this.keepsAlive = false
    return this
  }
}

export function nextTick(callback: Callback, ...args: unknown[]): void {
  ticks.push(() => callback(...args))
}

/** Tells whether there were any. */
export function runTicks(): boolean {
  const hasTicks = ticks.length > 0
  while (ticks.length > 0) {
    const due = ticks
    ticks = []
    for (const tick of due) tick()
  }
  return hasTicks
}

export function setImmediate(callback: Callback, ...args: unknown[]): Timer {
  const task = new Timer(() => callback(...args))
  tasks.add(task)
  return task
}

function setTimeout(callback: Callback, ms?: number, ...args: unknown[]): Timer {
  const timer = new Timer(() => callback(...args))
  timer.dueAt = host('now') + Math.max(1, Number(ms) || 0)
  timers.add(timer)
  return timer
}

function setInterval(callback: Callback, ms?: number, ...args: unknown[]): Timer {
  return Object.assign(setTimeout(callback, ms, ...args), { periodMs: Math.max(1, Number(ms) || 0) })
}

function clear(timer: Timer): void {
  tasks.delete(timer)
  timers.delete(timer)
}

export const timerFunctions = {
  ...{ setTimeout, setInterval, setImmediate },
  ...{ clearTimeout: clear, clearInterval: clear, clearImmediate: clear },
}

/** Runs one timer or task, and waits for it if need be. False when nothing keeps the program alive. */
export function runNext(): boolean {
  const [task] = tasks
  let first: Timer | undefined
  let isAlive = task !== undefined
  for (const timer of timers) {
    isAlive ||= timer.keepsAlive
    if (!first || timer.dueAt < first.dueAt) first = timer
  }
  if (!isAlive) return false
  const waitMs = first ? first.dueAt - host('now') : 0
  const next = first && (waitMs <= 0 || !task) ? first : task
  if (!next) return false
  if (next === first) host('sleep', waitMs)
  if (next.periodMs === undefined) clear(next)
  else next.dueAt = host('now') + next.periodMs
  next.work()
  return true
}
