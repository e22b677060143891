import type { SerializeOptions } from '@fastify/cookie'
import type { FastifyReply, FastifyRequest } from 'fastify'
import { BROWSER_HEADER } from '../../../contracts/accounts.ts'
import { Refusal } from '../../../contracts/errors.ts'
import { API_PREFIX } from '../../../platform/http/api.ts'
import { REFRESH_TOKEN_MS } from './tokens.ts'

const REFRESH_COOKIE = { name: 'tokiba_refresh', path: `${API_PREFIX}/auth` }
const VIEW_COOKIE = { name: 'tokiba_view', path: API_PREFIX }

/**
 * True when the request is from the web app, which keeps its refresh token in a cookie. Another site cannot send the
 * header without a preflight, which never grants it; where the request came from is checked as well, because
 * SameSite does not tell a sibling host or another port from ours.
 */
export function isFromWebApp(request: FastifyRequest, publicUrl: string): boolean {
  const { origin, 'sec-fetch-site': fetchSite, [BROWSER_HEADER]: marker } = request.headers
  if (marker === undefined) return false
  // Over plain HTTP a browser sends no Sec-Fetch-Site.
  const isOurs = fetchSite
    ? fetchSite === 'same-origin'
    : origin === undefined || origin === publicUrl || origin.replace(/^https?:\/\//, '') === request.host
  if (!isOurs) {
    throw new Refusal('cross_site_request', 'The request came from another site. Behind a proxy, set TOKIBA_PUBLIC_URL')
  }
  return true
}

function read(request: FastifyRequest, name: string): string | undefined {
  return request.server.parseCookie(request.headers.cookie ?? '')[name] || undefined
}

export function readRefreshCookie(request: FastifyRequest): string | undefined {
  return read(request, REFRESH_COOKIE.name)
}

export function readViewCookie(request: FastifyRequest): string | undefined {
  return read(request, VIEW_COOKIE.name)
}

/** Without `tokens`, removes both cookies. */
export function writeCookies(reply: FastifyReply, tokens?: { refresh: string; view: string }): void {
  const { protocol, headers } = reply.request
  const options: SerializeOptions = {
    httpOnly: true,
    sameSite: 'strict',
    // By how this browser came, since it would drop a secure cookie that was set over plain HTTP.
    secure: headers.origin ? headers.origin.startsWith('https:') : protocol === 'https',
    maxAge: tokens ? REFRESH_TOKEN_MS / 1000 : 0,
  }
  reply.header('set-cookie', [
    reply.server.serializeCookie(REFRESH_COOKIE.name, tokens?.refresh ?? '', { ...options, path: REFRESH_COOKIE.path }),
    reply.server.serializeCookie(VIEW_COOKIE.name, tokens?.view ?? '', { ...options, path: VIEW_COOKIE.path }),
  ])
}
