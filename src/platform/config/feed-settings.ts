import { z } from 'zod'
import { wholeNumber } from './kinds.ts'

export const FeedVariables = z.object({
  TOKIBA_FEED_PROBE_MINUTES: wholeNumber(0, 1440).default(5),
})

export interface FeedSettings {
  /** Zero when the probe is off. */
  probeMinutes: number
}

export function toFeedSettings(values: z.infer<typeof FeedVariables>): FeedSettings {
  return {
    probeMinutes: values.TOKIBA_FEED_PROBE_MINUTES,
  }
}
