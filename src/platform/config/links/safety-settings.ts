import { resolve } from 'node:path'
import { z } from 'zod'
import { oneOf, wholeNumber } from '../kinds.ts'

export const SafetyVariables = z.object({
  TOKIBA_LINKS_BLOCK_LISTS: z.string().default(''),
  TOKIBA_LINKS_SAFE_BROWSING_KEY: z
    .string()
    .regex(/^[!-~]+$/, 'must be an API key, with no spaces')
    .optional(),
  TOKIBA_LINKS_SAFE_BROWSING_URL: z
    .url({ protocol: /^https?$/, error: 'must be an http or https address' })
    .default('https://safebrowsing.googleapis.com'),
  TOKIBA_LINKS_SAFE_BROWSING_DOWN: oneOf(['allow', 'refuse']).default('allow'),
  TOKIBA_LINKS_RESCAN_HOURS: wholeNumber(1, 720).default(24),
  TOKIBA_LINKS_SPIKE_CLICKS: wholeNumber(0, 1_000_000_000).default(1000),
  TOKIBA_LINKS_SPIKE_FACTOR: wholeNumber(2, 1000).default(10),
})

export interface SafeBrowsingSettings {
  key: string
  url: string
  whenDown: 'allow' | 'refuse'
}

export interface SafetySettings {
  /** Absolute paths. */
  blockLists: string[]
  safeBrowsing: SafeBrowsingSettings | undefined
  rescanHours: number
  /** 0 turns the alerts off. */
  spikeClicks: number
  spikeFactor: number
}

export function toSafetySettings(values: z.infer<typeof SafetyVariables>): SafetySettings {
  const key = values.TOKIBA_LINKS_SAFE_BROWSING_KEY
  const paths = values.TOKIBA_LINKS_BLOCK_LISTS.split(',').map((path) => path.trim())
  const url = values.TOKIBA_LINKS_SAFE_BROWSING_URL.replace(/\/+$/, '')
  return {
    blockLists: [...new Set(paths.filter(Boolean).map((path) => resolve(path)))],
    safeBrowsing: key ? { key, url, whenDown: values.TOKIBA_LINKS_SAFE_BROWSING_DOWN } : undefined,
    rescanHours: values.TOKIBA_LINKS_RESCAN_HOURS,
    spikeClicks: values.TOKIBA_LINKS_SPIKE_CLICKS,
    spikeFactor: values.TOKIBA_LINKS_SPIKE_FACTOR,
  }
}
