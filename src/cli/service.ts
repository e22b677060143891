import { InvalidArgumentError, Option } from 'commander'
import type { App } from '../app/app.ts'
import { QUEUE_NAMES } from '../contracts/site.ts'
import { QueueChoice } from '../platform/config/queue-choice.ts'
import { untilAborted } from './context.ts'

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

/** Resolves at the operator's signal. Throws if another process has taken this one's place. */
export async function untilStopped(stop: AbortSignal, { platform }: App): Promise<void> {
  await Promise.race([untilAborted(stop), untilAborted(platform.ousted)])
  platform.ousted.throwIfAborted()
}
