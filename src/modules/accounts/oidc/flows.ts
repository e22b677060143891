import { Refusal } from '../../../contracts/errors.ts'
import type { OidcReturn, OidcStart } from '../../../contracts/sign-in.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'
import type { AccountsContext } from '../context.ts'
import type { Challenge, Identity, Provider } from './provider.ts'
import { identityKind } from './store.ts'

export const FLOW_MS = 15 * MINUTE_MS

export function requireProvider({ provider }: AccountsContext): Provider {
  if (!provider) throw new Refusal('oidc_not_configured')
  return provider
}

export function providerKind(accounts: AccountsContext): string {
  return identityKind(requireProvider(accounts).settings.issuer)
}

/** The browser carries the challenge, so any process can finish what another began, and a guest stores nothing here. */
export async function beginFlow(accounts: AccountsContext, purpose: string, asksAgain: boolean): Promise<OidcStart> {
  const { url, challenge } = await requireProvider(accounts).begin(accounts.publicUrl(), asksAgain)
  return { url, flow: accounts.envelopes.close(`oidc ${purpose}`, challenge, accounts.clock.now() + FLOW_MS) }
}

/** Only for the purpose for which it was begun. */
export async function finishFlow(
  accounts: AccountsContext,
  purpose: string,
  back: OidcReturn,
  address: string,
): Promise<Identity> {
  const provider = requireProvider(accounts)
  const challenge = accounts.envelopes.open<Challenge>(`oidc ${purpose}`, back.flow)
  if (!challenge) throw new Refusal('oidc_expired')
  return accounts.throttle.providerCall(challenge.state, address, () => provider.finish(challenge, back.query))
}
