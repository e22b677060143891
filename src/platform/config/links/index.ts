import { z } from 'zod'
import { type ClickSettings, ClickVariables, toClickSettings } from './click-settings.ts'
import { type DomainSettings, DomainVariables, toDomainSettings } from './domain-settings.ts'
import { type KeySettings, KeyVariables, toKeySettings } from './key-settings.ts'
import { type RedirectSettings, RedirectVariables, toRedirectSettings } from './redirect-settings.ts'
import { type SafetySettings, SafetyVariables, toSafetySettings } from './safety-settings.ts'

export const LinkVariables = z.object({
  ...KeyVariables.shape,
  ...ClickVariables.shape,
  ...SafetyVariables.shape,
  ...DomainVariables.shape,
  ...RedirectVariables.shape,
})

export type LinkSettings = KeySettings & ClickSettings & SafetySettings & DomainSettings & RedirectSettings

export function toLinkSettings(values: z.infer<typeof LinkVariables>): LinkSettings {
  return {
    ...toKeySettings(values),
    ...toClickSettings(values),
    ...toSafetySettings(values),
    ...toDomainSettings(values),
    ...toRedirectSettings(values),
  }
}
