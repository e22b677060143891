import { z } from 'zod'
import { wholeNumber } from '../kinds.ts'

export const KeyVariables = z.object({ TOKIBA_LINKS_KEY_LENGTH: wholeNumber(5, 16).default(7) })

export interface KeySettings {
  keyLength: number
}

export function toKeySettings(values: z.infer<typeof KeyVariables>): KeySettings {
  return { keyLength: values.TOKIBA_LINKS_KEY_LENGTH }
}
