import type { SerializeOptions } from '@fastify/cookie'
import type { FastifyReply, FastifyRequest } from 'fastify'
import { BROWSER_HEADER } from '../../../contracts/accounts.ts'
import { Refusal } from '../../../contracts/errors.ts'
import { DAY_MS, MINUTE_MS } from '../../../platform/clock.ts'
import { API_PREFIX } from '../../../platform/http/api.ts'
import type { Client } from '../principal.ts'
import { randomToken } from '../secrets.ts'
import { REFRESH_TOKEN_MS } from './tokens.ts'

const REFRESH_COOKIE = { name: 'tokiba_refresh', path: `${API_PREFIX}/auth` }
const VIEW_COOKIE = { name: 'tokiba_view', path: API_PREFIX }
const DEVICE_COOKIE = { name: 'tokiba_device', path: API_PREFIX, lifeMs: 90 * DAY_MS }
const LOGGED_OUT_COOKIE = { name: 'tokiba_logged_out', path: `${API_PREFIX}/auth/oidc`, lifeMs: 15 * MINUTE_MS }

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

/** Read only when asked for, since few accounts are bound. Forwarding headers count only from a trusted proxy. */
export function clientOf(request: FastifyRequest): Client {
  return {
    get address() {
      return request.ip
    },
    get agent() {
      return request.headers['user-agent']
    },
    get device() {
      return read(request, DEVICE_COOKIE.name)
    },
  }
}

/** For a request that starts or renews a login: a device that has no name yet is given one. */
export function namedClientOf(request: FastifyRequest): Client & { device: string } {
  const device = read(request, DEVICE_COOKIE.name)
  return {
    address: request.ip,
    agent: request.headers['user-agent'],
    device: device && /^[\w-]{43}$/.test(device) ? device : randomToken(),
  }
}

function cookieOptions({ protocol, headers }: FastifyRequest, lifeMs: number): SerializeOptions {
  return {
    httpOnly: true,
    sameSite: 'strict',
    // By how this browser came, since it would drop a secure cookie that was set over plain HTTP.
    secure: headers.origin ? headers.origin.startsWith('https:') : protocol === 'https',
    maxAge: lifeMs / 1000,
  }
}

/** It stays after logging out. */
export function writeDeviceCookie(reply: FastifyReply, device: string): void {
  const { name, path, lifeMs } = DEVICE_COOKIE
  reply.header(
    'set-cookie',
    reply.server.serializeCookie(name, device, { ...cookieOptions(reply.request, lifeMs), path }),
  )
}

/** The client, with a name for its device that it is also told to keep. */
export function nameDevice(reply: FastifyReply): Client {
  const client = namedClientOf(reply.request)
  writeDeviceCookie(reply, client.device)
  return client
}

/** Without `tokens`, removes both cookies. */
export function writeCookies(reply: FastifyReply, tokens?: { refresh: string; view: string }): void {
  const options = cookieOptions(reply.request, tokens ? REFRESH_TOKEN_MS : 0)
  reply.header('set-cookie', [
    reply.server.serializeCookie(REFRESH_COOKIE.name, tokens?.refresh ?? '', { ...options, path: REFRESH_COOKIE.path }),
    reply.server.serializeCookie(VIEW_COOKIE.name, tokens?.view ?? '', { ...options, path: VIEW_COOKIE.path }),
  ])
}

/** Logging out and in again is how someone without a password gives fresh proof, so the provider must then ask. */
export function markLoggedOut(reply: FastifyReply): void {
  const { name, path, lifeMs } = LOGGED_OUT_COOKIE
  reply.header('set-cookie', reply.server.serializeCookie(name, '1', { ...cookieOptions(reply.request, lifeMs), path }))
}

/** Only a hint. Whether a login is proof depends on the provider's answer. */
export function hasJustLoggedOut(request: FastifyRequest): boolean {
  return read(request, LOGGED_OUT_COOKIE.name) !== undefined
}
