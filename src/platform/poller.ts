import type { Logger } from './telemetry/logger.ts'

export interface Poller {
  /** Asks for a pass without waiting for the timer. Resolves after a pass that began later than this call. */
  now(): Promise<void>
  stop(): Promise<void>
}

/**
 * Runs `pass` again and again. Passes never overlap, and all who ask during one share the next. Of a run of failures,
 * only the first is logged, as "could not `purpose`".
 */
export function createPoller(everyMs: number, pass: () => Promise<void>, log: Logger, purpose: string): Poller {
  let passes: Promise<void> = Promise.resolve()
  let nextPass: Promise<void> | undefined
  let isStopped = false
  let isFailing = false

  function now(): Promise<void> {
    nextPass ??= passes.then(async () => {
      nextPass = undefined
      if (isStopped) return
      try {
        await pass()
        if (isFailing) log.info(`can ${purpose} again`)
        isFailing = false
      } catch (error) {
        if (!isFailing) log.error({ err: error }, `could not ${purpose}`)
        isFailing = true
      }
    })
    passes = nextPass
    return nextPass
  }

  const timer = setInterval(now, everyMs)
  return {
    now,
    async stop() {
      isStopped = true
      clearInterval(timer)
      await passes
    },
  }
}
