import { shed } from '../overload.ts'

export interface WaitLimits {
  maxWaiting: number
  maxWaitMs: number
}

export interface Waiters {
  /** Undefined if it is the caller's turn now. Each turn ends with `give`. */
  take(): Promise<void> | undefined
  give(): void
  /** Sends all who wait away. */
  refuseAll(error: Error): void
  counts(): { busy: number; waiting: number; refused: number }
}

/** Lets `max` callers in at once, in the order of their coming. Beyond its limits, waiting ends in an `Overload`. */
export function createWaiters(max: number, { maxWaiting, maxWaitMs }: WaitLimits): Waiters {
  const waiters = new Set<(error?: Error) => void>()
  let busy = 0
  let refused = 0

  function refusal(): Error {
    refused++
    return shed('database_pool')
  }

  return {
    take() {
      if (busy < max) return void busy++
      if (waiters.size >= maxWaiting) return Promise.reject(refusal())
      return new Promise((resolve, reject) => {
        const timer = setTimeout(() => settle(refusal()), maxWaitMs)
        function settle(error?: Error): void {
          clearTimeout(timer)
          waiters.delete(settle)
          if (error) reject(error)
          else resolve()
        }
        waiters.add(settle)
      })
    },
    give() {
      const [next] = waiters
      if (next) next()
      else busy--
    },
    refuseAll(error) {
      for (const settle of waiters) settle(error)
    },
    counts: () => ({ busy, waiting: waiters.size, refused }),
  }
}
