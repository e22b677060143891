import { createHmac } from 'node:crypto'
import { jwtVerify, SignJWT } from 'jose'
import { LRUCache } from 'lru-cache'
import { type Clock, DAY_MS, MINUTE_MS } from '../../../platform/clock.ts'

export const ACCESS_TOKEN_MS = 15 * MINUTE_MS
export const REFRESH_TOKEN_MS = 7 * DAY_MS

/** `access` goes in the Authorization header, `view` in the cookie that authorises GET only. */
type Purpose = 'access' | 'view'

const LIFETIMES_MS: Record<Purpose, number> = { access: ACCESS_TOKEN_MS, view: REFRESH_TOKEN_MS }

/** A token only names a login. What that login may do is read from the database on each request. */
export interface Tokens {
  sign(purpose: Purpose, userId: string, loginId: string): Promise<string>
  /** Undefined for a forged or expired token. */
  loginOf(purpose: Purpose, token: string): Promise<string | undefined>
  /** The refresh token that replaces this one. It is derived, so that racing refreshes agree on it. */
  successorOf(refreshToken: string): string
}

export function createTokens(clock: Clock, keyFor: (purpose: string) => Buffer): Tokens {
  const keys = { access: keyFor('access-token'), view: keyFor('view-cookie'), refresh: keyFor('refresh-token') }
  // Checking a signature leaves the main thread and costs more than the rest of most requests.
  const verified = new LRUCache<string, { loginId: string; expiresAt: number }>({ max: 10_000 })

  return {
    sign(purpose, userId, loginId) {
      const now = clock.now()
      return new SignJWT({ sid: loginId })
        .setProtectedHeader({ alg: 'HS256', typ: 'JWT' })
        .setSubject(userId)
        .setIssuedAt(new Date(now))
        .setExpirationTime(new Date(now + LIFETIMES_MS[purpose]))
        .sign(keys[purpose])
    },
    async loginOf(purpose, token) {
      let claims = verified.get(`${purpose} ${token}`)
      if (!claims) {
        const options = { algorithms: ['HS256'], currentDate: new Date(clock.now()) }
        const result = await jwtVerify<{ sid: string; exp: number }>(token, keys[purpose], options).catch(
          () => undefined,
        )
        if (!result) return undefined
        claims = { loginId: result.payload.sid, expiresAt: result.payload.exp * 1000 }
        verified.set(`${purpose} ${token}`, claims)
      }
      return claims.expiresAt > clock.now() ? claims.loginId : undefined
    },
    successorOf: (refreshToken) => createHmac('sha256', keys.refresh).update(refreshToken).digest('base64url'),
  }
}
