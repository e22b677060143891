import { z } from 'zod'
import { oneOf, wholeNumber } from './kinds.ts'

export const FeedVariables = z.object({
  TOKIBA_FEED_IMAGE_QUOTA_MB: wholeNumber(0, 1_000_000).default(500),
  TOKIBA_FEED_DELIVERY: oneOf(['auto', 'push', 'pull']).default('auto'),
  TOKIBA_FEED_PROBE_MINUTES: wholeNumber(0, 1440).default(5),
})

export interface FeedSettings {
  imageQuotaBytes: number
  delivery: 'auto' | 'push' | 'pull'
  /** Zero when the probe is off. */
  probeMinutes: number
}

export function toFeedSettings(values: z.infer<typeof FeedVariables>): FeedSettings {
  return {
    imageQuotaBytes: values.TOKIBA_FEED_IMAGE_QUOTA_MB * 1024 ** 2,
    delivery: values.TOKIBA_FEED_DELIVERY,
    probeMinutes: values.TOKIBA_FEED_PROBE_MINUTES,
  }
}
