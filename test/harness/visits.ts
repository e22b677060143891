import { BROWSER } from './links.ts'

/** The settings with which a test says where a visitor is, as a proxy would. */
export const BEHIND_PROXY = { TOKIBA_TRUST_PROXY: '127.0.0.1', TOKIBA_LINKS_COUNTRY_HEADER: 'x-country' }

export const from = (address, headers = BROWSER) => ({ ...headers, 'x-forwarded-for': address })

export const TWITTERBOT = { 'user-agent': 'Twitterbot/1.0' }

/** Posts a form to a path at the server's root, and follows no redirect. */
export async function postForm(server, path, fields = {}, headers = BROWSER) {
  const request = { method: 'POST', redirect: 'manual', headers, body: new URLSearchParams(fields) }
  const response = await fetch(`${server.url}/${path}`, request)
  return { status: response.status, headers: response.headers, body: await response.text() }
}

/** All that an answer tells, for showing that something is not in it. */
export const wholeText = ({ headers, body }) => JSON.stringify([[...headers], body])

export function stopClockAt(server, time) {
  const nowMs = new Date(time).getTime()
  server.clock.now = () => nowMs
}
