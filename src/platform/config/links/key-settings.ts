import { z } from 'zod'
import { oneOf, wholeNumber } from '../kinds.ts'

export const KeyVariables = z.object({
  TOKIBA_LINKS_KEY_STRATEGY: oneOf(['pool', 'hash', 'snowflake']).default('pool'),
  TOKIBA_LINKS_KEY_LENGTH: wholeNumber(5, 16).default(7),
  TOKIBA_LINKS_KEY_POOL_THRESHOLD: wholeNumber(1, 500_000).default(200),
  TOKIBA_LINKS_KEY_POOL_REFILL: wholeNumber(1, 500_000).default(1000),
  TOKIBA_LINKS_KEEP_EXPIRED_DAYS: wholeNumber(1, 36_500).default(365),
})
type Values = z.infer<typeof KeyVariables>

export interface KeySettings {
  keyStrategy: Values['TOKIBA_LINKS_KEY_STRATEGY']
  keyLength: number
  keyPoolThreshold: number
  keyPoolRefill: number
  /** After this, only the key of an expired link is kept. */
  keepExpiredDays: number
}

export function toKeySettings(values: Values): KeySettings {
  return {
    keyStrategy: values.TOKIBA_LINKS_KEY_STRATEGY,
    keyLength: values.TOKIBA_LINKS_KEY_LENGTH,
    keyPoolThreshold: values.TOKIBA_LINKS_KEY_POOL_THRESHOLD,
    keyPoolRefill: values.TOKIBA_LINKS_KEY_POOL_REFILL,
    keepExpiredDays: values.TOKIBA_LINKS_KEEP_EXPIRED_DAYS,
  }
}
