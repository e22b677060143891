import type { Configuration } from 'openid-client'
import { Refusal } from '../../../contracts/errors.ts'
import { type Clock, HOUR_MS, SECOND_MS } from '../../../platform/clock.ts'
import type { OidcSettings } from '../../../platform/config/oidc-settings.ts'
import type { Logger } from '../../../platform/telemetry/logger.ts'
import { randomToken } from '../secrets.ts'

/** What ties the provider's answer to the browser that asked. */
export interface Challenge {
  state: string
  nonce: string
  verifier: string
  redirectUri: string
}

export interface Identity {
  subject: string
  /** How long ago the provider last had the person prove who they are. Infinite if it does not say. */
  proofAgeMs: number
  /** The claims about the person. It may ask the provider again. */
  readProfile(): Promise<Record<string, unknown>>
}

export interface Provider {
  settings: OidcSettings
  /** With `asksAgain`, the provider does not rely on its own login, which on a shared computer may be another's. */
  begin(publicUrl: string, asksAgain: boolean): Promise<{ url: string; challenge: Challenge }>
  finish(challenge: Challenge, query: string): Promise<Identity>
}

const TIMEOUT_SECONDS = 10
/** Not 0, which some providers take for none. */
const MAX_AGE_SECONDS = 60

/** The library loads with the first login, so a site without a provider never pays for it. */
const library = (): Promise<typeof import('openid-client')> => import('openid-client')

const redirectUriAt = (publicUrl: string): string => `${publicUrl}/app/login/oidc`

async function discover({ issuer, clientId, clientSecret, clientAuth }: OidcSettings): Promise<Configuration> {
  const client = await library()
  const withSecret = clientAuth === 'basic' ? client.ClientSecretBasic : client.ClientSecretPost
  const auth = clientSecret ? withSecret(clientSecret) : client.None()
  // The settings allow plain HTTP only on this machine.
  const execute = issuer.startsWith('http:') ? [client.allowInsecureRequests] : []
  return client.discovery(new URL(issuer), clientId, undefined, auth, { timeout: TIMEOUT_SECONDS, execute })
}

/** Only the words: the library's errors also carry the tokens and claims that it refused. */
function reasonOf(error: unknown): string {
  const { message, cause, error: code } = error as Error & { error?: unknown }
  const parts = [message, code, cause instanceof Error && cause.message]
  return parts
    .filter((part) => typeof part === 'string')
    .join(': ')
    .slice(0, 300)
}

export async function inspectProvider(settings: OidcSettings, publicUrl: string): Promise<string> {
  await discover(settings).catch((error: unknown) => {
    throw new Error(`${settings.issuer} gave no usable configuration: ${reasonOf(error)}`)
  })
  return `${settings.issuer} answers. Its client must allow the redirect URI ${redirectUriAt(publicUrl)}`
}

export function createProvider(settings: OidcSettings, clock: Clock, log: Logger): Provider {
  let known: { configuration: Promise<Configuration>; until: number } | undefined

  function configuration(): Promise<Configuration> {
    if (known && known.until > clock.now()) return known.configuration
    const asked = discover(settings).catch((error: unknown) => {
      known = undefined
      log.warn({ reason: reasonOf(error) }, 'the OpenID Connect provider gave no usable configuration')
      throw new Refusal('oidc_unavailable')
    })
    known = { configuration: asked, until: clock.now() + HOUR_MS }
    return asked
  }

  return {
    settings,
    async begin(publicUrl, asksAgain) {
      const [client, config] = await Promise.all([library(), configuration()])
      const redirectUri = redirectUriAt(publicUrl)
      const challenge = { state: randomToken(), nonce: randomToken(), verifier: randomToken(), redirectUri }
      const url = client.buildAuthorizationUrl(config, {
        scope: 'openid profile email',
        redirect_uri: redirectUri,
        state: challenge.state,
        nonce: challenge.nonce,
        code_challenge: await client.calculatePKCECodeChallenge(challenge.verifier),
        code_challenge_method: 'S256',
        // `max_age` obliges the provider to give `auth_time`.
        ...(asksAgain && { prompt: 'login', max_age: String(MAX_AGE_SECONDS) }),
      })
      return { url: url.href, challenge }
    },
    async finish({ state, nonce, verifier, redirectUri }, query) {
      const [client, config] = await Promise.all([library(), configuration()])
      const returnedTo = Object.assign(new URL(redirectUri), { search: query })
      const checks = { expectedState: state, expectedNonce: nonce, pkceCodeVerifier: verifier }
      const tokens = await client.authorizationCodeGrant(config, returnedTo, checks).catch((error: unknown) => {
        log.warn({ reason: reasonOf(error) }, 'a login through OpenID Connect failed')
        const isDenied = error instanceof client.AuthorizationResponseError && error.error === 'access_denied'
        throw new Refusal(isDenied ? 'oidc_denied' : 'oidc_failed')
      })
      const claims = tokens.claims()
      // The standard's own bounds. No database takes a NUL.
      if (!claims || !/^[ -~]{1,255}$/.test(claims.sub)) throw new Refusal('oidc_failed')
      return {
        subject: claims.sub,
        // Both times are by the provider's clock.
        proofAgeMs: Math.max(0, Math.round((claims.iat - (claims.auth_time ?? -Infinity)) * SECOND_MS)),
        async readProfile() {
          const told = await client.fetchUserInfo(config, tokens.access_token, claims.sub).catch(() => undefined)
          // An address and the word that it is verified must come from one source.
          const { email, email_verified } = told?.email ? told : claims
          return { ...claims, ...told, email, email_verified }
        },
      }
    },
  }
}
