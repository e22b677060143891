import pLimit from 'p-limit'
import { Outage } from './outage.ts'

/** A queue is full, and the work was not begun. As in any outage, a request gets 503 and a job waits. */
export class Overload extends Outage {}

/** How much each queue of this process has turned away. */
export const shedCounts = new Map<string, number>()

export function countShed(queue: string): void {
  shedCounts.set(queue, (shedCounts.get(queue) ?? 0) + 1)
}

/** The error to throw for work that finds `queue` full. The name labels `tokiba_shed_total`. */
export function shed(queue: string): Overload {
  countShed(queue)
  return new Overload(`Too much work is waiting: ${queue}`)
}

export type InTurn = <Result>(work: () => Promise<Result>) => Promise<Result>

/** Runs `atOnce` pieces of work at a time, in order, and sheds what would wait behind `maxWaiting` others. */
export function createTurns(queue: string, atOnce: number, maxWaiting: number): InTurn {
  const limit = pLimit(atOnce)
  return (work) => (limit.pendingCount >= maxWaiting ? Promise.reject(shed(queue)) : limit(work))
}
