import { z } from 'zod'

export const SafetyVariables = z.object({})

export type SafetySettings = Record<never, never>

export function toSafetySettings(_values: object): SafetySettings {
  return {}
}
