import { z } from 'zod'

export const DomainVariables = z.object({})

export type DomainSettings = Record<never, never>

export function toDomainSettings(_values: object): DomainSettings {
  return {}
}
