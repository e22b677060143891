import { resolve } from 'node:path'
import { z } from 'zod'
import { oneOf, wholeNumber } from '../kinds.ts'

export const ClickVariables = z.object({
  TOKIBA_LINKS_COUNTRY_DATABASE: z.string().optional(),
  TOKIBA_LINKS_COUNTRY_HEADER: z
    .string()
    .regex(/^[\w-]+$/, 'must be the name of a header, such as CF-IPCountry')
    .optional(),
  TOKIBA_LINKS_KEEP_ADDRESSES: oneOf(['on', 'off']).default('off'),
  TOKIBA_LINKS_RAW_CLICK_MONTHS: wholeNumber(0, 120).default(3),
})

export interface ClickSettings {
  /** The path of an mmdb file. */
  countryDatabase: string | undefined
  /** In lower case. */
  countryHeader: string | undefined
  keepsAddresses: boolean
  /** The whole months of raw clicks that are kept besides the current one. */
  rawClickMonths: number
}

export function toClickSettings(values: z.infer<typeof ClickVariables>): ClickSettings {
  return {
    countryDatabase: values.TOKIBA_LINKS_COUNTRY_DATABASE && resolve(values.TOKIBA_LINKS_COUNTRY_DATABASE),
    countryHeader: values.TOKIBA_LINKS_COUNTRY_HEADER?.toLowerCase(),
    keepsAddresses: values.TOKIBA_LINKS_KEEP_ADDRESSES === 'on',
    rawClickMonths: values.TOKIBA_LINKS_RAW_CLICK_MONTHS,
  }
}
