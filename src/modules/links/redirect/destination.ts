import type { IncomingMessage } from 'node:http'
import type { Rule, Variant } from '../../../contracts/links/targets.ts'
import { addressKey } from '../../../platform/limits/rate-limits.ts'
import type { ClickCounting } from '../clicks/index.ts'
import { acceptedLanguages, covers } from '../pages/language.ts'
import type { Decision } from './decision.ts'
import { drawVariant, rememberedVariant } from './split.ts'

export type Visitors = ClickCounting['visitors']

export interface Destination {
  url: string
  variant?: Variant | undefined
}

function firstRuleFor({ rules }: Decision, visitors: Visitors, request: IncomingMessage): Rule | undefined {
  if (rules.length === 0) return undefined
  const names: readonly string[] = visitors.deviceOf(request.headers['user-agent']).ruleNames
  const [language = ''] = acceptedLanguages(request)
  const country = rules.some(({ countries }) => countries.length > 0) ? visitors.countryOf(request) : ''
  return rules.find(
    ({ devices, languages, countries }) =>
      (devices.length === 0 || devices.some((device) => names.includes(device))) &&
      (languages.length === 0 || languages.some((range) => covers(range, language))) &&
      (countries.length === 0 || countries.includes(country)),
  )
}

/** The first rule that matches, or else this visitor's variant, or else the link's own target. */
export function destinationFor(link: Decision, visitors: Visitors, request: IncomingMessage): Destination {
  const rule = firstRuleFor(link, visitors, request)
  if (rule) return rule
  const { cookie, 'user-agent': agent } = request.headers
  const variant =
    rememberedVariant(link, cookie) ?? drawVariant(link, `${addressKey(visitors.addressOf(request))} ${agent}`)
  return { url: variant?.url ?? link.target, variant }
}

/** Wherever this visitor may be sent. */
export function possibleTargets(link: Decision, visitors: Visitors, request: IncomingMessage): string[] {
  const rule = firstRuleFor(link, visitors, request)
  if (rule) return [rule.url]
  return link.variants.length > 0 ? [...new Set(link.variants.map(({ url }) => url))] : [link.target]
}
