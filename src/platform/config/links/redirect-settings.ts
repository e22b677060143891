import { z } from 'zod'
import { MINUTE_MS } from '../../clock.ts'
import { wholeNumber } from '../kinds.ts'

export const RedirectVariables = z.object({
  TOKIBA_LINKS_OUTAGE_MINUTES: wholeNumber(0, 1440).default(60),
})

export interface RedirectSettings {
  /** How long cached links are served while the primary is out of reach. */
  outageMs: number
}

export function toRedirectSettings(values: z.infer<typeof RedirectVariables>): RedirectSettings {
  return { outageMs: values.TOKIBA_LINKS_OUTAGE_MINUTES * MINUTE_MS }
}
