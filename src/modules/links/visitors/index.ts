import { MINUTE_MS } from '../../../platform/clock.ts'
import type { Platform } from '../../../platform/platform.ts'
import { createPoller, type Poller } from '../../../platform/poller.ts'
import { StartupError } from '../../../platform/startup-error.ts'
import { type Device, deviceOf } from './agents.ts'
import { openCountries } from './countries.ts'
import { createTrailReader, trailOf, type VisitorRequest } from './origins.ts'

/** Who is visiting, for the links whose target depends on it. */
export interface Visitors {
  /** A forwarded address counts only from a trusted proxy. */
  addressOf(request: VisitorRequest): string
  /** A code such as `JP`, or an empty text. */
  countryOf(request: VisitorRequest): string
  deviceOf(agent?: string): Device
  /** False when the operator has set no source of countries. */
  knowsCountries: boolean
  start(): Promise<void>
  stop(): Promise<void>
}

export function createVisitors({ settings, log }: Platform): Visitors {
  const { countryDatabase, countryHeader } = settings.links
  const proxies = { trustedProxies: settings.trustedProxies, countryHeader }
  const readTrail = createTrailReader(settings.trustedProxies)
  const countries = openCountries(countryDatabase)
  let poller: Poller | undefined

  return {
    addressOf: (request) => readTrail(trailOf(request, proxies)).address,
    countryOf: (request) => countries.of(readTrail(trailOf(request, proxies))),
    deviceOf,
    knowsCountries: countryDatabase !== undefined || countryHeader !== undefined,
    async start() {
      if (countryHeader && settings.trustedProxies.length === 0) {
        throw new StartupError('TOKIBA_LINKS_COUNTRY_HEADER is believed only from a proxy. Set TOKIBA_TRUST_PROXY too')
      }
      if (!countryDatabase) return
      await countries.refresh().catch((error: Error) => {
        throw new StartupError(`TOKIBA_LINKS_COUNTRY_DATABASE cannot be read as an mmdb file: ${error.message}`)
      })
      poller = createPoller(MINUTE_MS, countries.refresh, log, 'read the country database')
    },
    stop: async () => poller?.stop(),
  }
}
