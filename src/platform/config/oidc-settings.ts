import { z } from 'zod'
import type { RegistrationMode } from '../../contracts/site.ts'
import { StartupError } from '../startup-error.ts'
import { oneOf } from './kinds.ts'
import { isLoopbackHost } from './loopback.ts'

/** With a `.well-known` path, the client library would not compare the issuer that answers with this one. */
function isIssuer(text: string): boolean {
  const url = URL.parse(text)
  if (!url || url.href !== url.origin + url.pathname || url.pathname.includes('/.well-known/')) return false
  return url.protocol === 'https:' || (url.protocol === 'http:' && isLoopbackHost(url.hostname))
}

export const OidcVariables = z.object({
  TOKIBA_OIDC_ISSUER: z
    .string()
    .max(500, 'may have at most 500 characters')
    .refine(isIssuer, "must be the provider's https address, without /.well-known/, such as https://id.example.org")
    .optional(),
  TOKIBA_OIDC_CLIENT_ID: z.string().optional(),
  TOKIBA_OIDC_CLIENT_SECRET: z.string().optional(),
  TOKIBA_OIDC_CLIENT_AUTH: oneOf(['post', 'basic']).default('post'),
  TOKIBA_OIDC_NAME: z.string().max(40, 'may have at most 40 characters').optional(),
  TOKIBA_OIDC_REGISTRATION: oneOf(['open', 'invite', 'closed']).optional(),
})

export interface OidcSettings {
  issuer: string
  clientId: string
  /** Undefined for a public client. */
  clientSecret: string | undefined
  clientAuth: 'post' | 'basic'
  /** What people call the provider. */
  name: string
  registration: RegistrationMode
}

export function toOidcSettings(
  values: z.infer<typeof OidcVariables>,
  registration: RegistrationMode,
): OidcSettings | undefined {
  const { TOKIBA_OIDC_ISSUER: issuer, TOKIBA_OIDC_CLIENT_ID: clientId, TOKIBA_OIDC_CLIENT_SECRET: secret } = values
  if ((issuer ?? clientId ?? secret) === undefined) return undefined
  if (issuer === undefined || clientId === undefined)
    throw new StartupError('OpenID Connect needs both TOKIBA_OIDC_ISSUER and TOKIBA_OIDC_CLIENT_ID')
  return {
    issuer: new URL(issuer).href,
    clientId,
    clientSecret: secret,
    clientAuth: values.TOKIBA_OIDC_CLIENT_AUTH,
    name: values.TOKIBA_OIDC_NAME ?? new URL(issuer).hostname,
    registration: values.TOKIBA_OIDC_REGISTRATION ?? registration,
  }
}
