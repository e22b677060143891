import { z } from 'zod'

export const ClickVariables = z.object({})

export type ClickSettings = Record<never, never>

export function toClickSettings(_values: object): ClickSettings {
  return {}
}
