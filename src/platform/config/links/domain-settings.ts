import ipaddr from 'ipaddr.js'
import { z } from 'zod'
import { MAX_PER_HOUR, type Plan } from '../../../contracts/links/limits.ts'
import { listOf, oneOf, wholeNumber } from '../kinds.ts'

/** Node aborts the process when a resolver is given port 0. */
function isDnsServer(text: string): boolean {
  const [, address = text, port = '53'] = /^\[(.+)\]:(\d+)$/.exec(text) ?? /^([\d.]+):(\d+)$/.exec(text) ?? []
  const isAddress = ipaddr.IPv4.isValidFourPartDecimal(address) || ipaddr.IPv6.isValid(address)
  return isAddress && +port >= 1 && +port <= 65_535
}

const PerHour = wholeNumber(1, MAX_PER_HOUR)

export const DomainVariables = z.object({
  TOKIBA_LINKS_DNS_SERVERS: listOf(
    z.string().refine(isDnsServer, 'must be addresses such as 192.0.2.1, 192.0.2.1:5353 or [2001:db8::1]:53'),
  ).default([]),
  TOKIBA_LINKS_DNS_TIMEOUT_MS: wholeNumber(100, 30_000).default(5000),
  TOKIBA_LINKS_ANONYMOUS: oneOf(['on', 'off']).default('off'),
  TOKIBA_LINKS_LIMIT_ADDRESS: PerHour.default(100),
  TOKIBA_LINKS_LIMIT_FREE: PerHour.default(100),
  TOKIBA_LINKS_LIMIT_PRO: PerHour.default(1000),
  TOKIBA_LINKS_LIMIT_ENTERPRISE: PerHour.default(10_000),
})

export interface DomainSettings {
  /** Without servers, the machine's own are asked. */
  dns: { servers: string[]; timeoutMs: number }
  allowsAnonymous: boolean
  creationsPerHour: Record<Plan | 'address', number>
}

export function toDomainSettings(values: z.infer<typeof DomainVariables>): DomainSettings {
  return {
    dns: { servers: values.TOKIBA_LINKS_DNS_SERVERS, timeoutMs: values.TOKIBA_LINKS_DNS_TIMEOUT_MS },
    allowsAnonymous: values.TOKIBA_LINKS_ANONYMOUS === 'on',
    creationsPerHour: {
      address: values.TOKIBA_LINKS_LIMIT_ADDRESS,
      free: values.TOKIBA_LINKS_LIMIT_FREE,
      pro: values.TOKIBA_LINKS_LIMIT_PRO,
      enterprise: values.TOKIBA_LINKS_LIMIT_ENTERPRISE,
    },
  }
}
