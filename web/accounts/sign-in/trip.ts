import type { OidcStart } from '../../../src/contracts/sign-in.ts'
import { readStored, writeStored } from '../../kit/storage.ts'

/** What the app must remember while the browser is at the provider. */
export interface Trip {
  flow: string
  purpose: 'login' | 'link'
  next?: string | undefined
  invitation?: string | undefined
}

/** Not per tab, since a provider may send the person back in a new one. No other site can write here. */
const KEY = 'tokiba:oidc'

export function leaveForProvider({ url, flow }: OidcStart, trip: Omit<Trip, 'flow'>): void {
  writeStored(KEY, JSON.stringify({ ...trip, flow }))
  location.assign(url)
}

/** Once. */
export function takeTrip(): Trip | undefined {
  const stored = readStored(KEY)
  writeStored(KEY, null)
  return stored ? JSON.parse(stored) : undefined
}
