import { InvalidArgumentError, Option } from 'commander'
import type { App } from '../app/app.ts'
import { QUEUE_NAMES } from '../contracts/site.ts'
import { QueueChoice } from '../platform/config/queue-choice.ts'
import { untilAborted } from './context.ts'

const STOP_LIMIT_MS = 20_000

/** The flags of `serve` and `worker`. Each takes the place of the setting of its name. */
export interface ServiceFlags {
  queues?: QueueChoice
}

export function queuesOption(): Option {
  const help = `the queues to work on: all, none, a list from ${QUEUE_NAMES.join(', ')}, or all,-judge (default: TOKIBA_QUEUES, or all)`
  return new Option('--queues <choice>', help).argParser((text) => {
    const parsed = QueueChoice.safeParse(text)
    if (!parsed.success) throw new InvalidArgumentError(`It ${parsed.error.issues[0]?.message}.`)
    return parsed.data
  })
}

/**
 * Resolves at the operator's signal. Throws if another process has taken this one's place. From then on, the process has
 * 20 seconds to end by itself, beyond the `drainMs` that it may spend serving on.
 */
export async function untilStopped(stop: AbortSignal, { platform }: App, drainMs = 0): Promise<void> {
  await Promise.race([untilAborted(stop), untilAborted(platform.ousted)])
  setTimeout(() => {
    console.error('tokiba: Gave up waiting for a server that does not answer. Unfinished jobs will run again')
    process.exit(1)
  }, STOP_LIMIT_MS + drainMs).unref()
  platform.ousted.throwIfAborted()
}
