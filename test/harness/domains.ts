import { once } from 'node:events'
import { request } from 'node:http'
import { expectStatus } from './client.ts'
import { BROWSER } from './links.ts'

export const HOST = 'go.example.com'

export async function addDomain(owner, host = HOST) {
  return expectStatus(await owner.post('/link-domains', { host }), 201)
}

export async function approve(admin, { id }, is_verified = true) {
  return expectStatus(await admin.patch(`/admin/link-domains/${id}`, { is_verified }), 200)
}

export async function addVerifiedDomain(owner, admin, host = HOST) {
  return approve(admin, await addDomain(owner, host))
}

export async function share(owner, { id }, { username }) {
  return expectStatus(await owner.put(`/link-domains/${id}/colleagues/${username}`), 200)
}

/** Asks the test's server under another name, which `fetch` cannot. Gives where it leads, or else the status. */
export async function followOn(server, host, path, { method = 'GET', headers } = {}) {
  const options = { method, path: `/${path}`, headers: { ...BROWSER, ...headers, host }, agent: false }
  const [answer] = await once(request(server.url, options).end(), 'response')
  return answer.resume().headers.location ?? answer.statusCode
}
