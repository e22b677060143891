import { once } from 'node:events'
import http from 'node:http'
import https from 'node:https'
import { expect } from 'vitest'
import { BROWSER } from '../harness/links.ts'

/** Asks a proxy on loopback under any name, which `fetch` cannot. With `ca` it speaks TLS, and checks the certificate. */
export async function open({ port, host, ca }, path, { body, headers, ...options } = {}) {
  const request = (ca ? https : http).request({
    ...{ host: '127.0.0.1', port, path, ca, servername: host, agent: false, ...options },
    headers: { ...BROWSER, ...(host && { host }), ...headers },
  })
  return (await once(request.end(body), 'response'))[0]
}

export async function ask(...request) {
  const response = await open(...request)
  const text = Buffer.concat(await response.toArray()).toString()
  return { status: response.statusCode, headers: response.headers, text }
}

/** Passes only if a live stream's first event and a later one each arrive while the stream is open. */
export async function expectLiveEvents(front, server) {
  const [ann, ben] = [await server.signUp('listener'), await server.signUp('follower')]
  const stream = await open(front, `/api/v1/live?topics=notifications:${ann.id}`, { headers: ann.headers })
  let heard = ''
  stream.on('data', (text) => (heard += text))
  await expect.poll(() => heard).toContain('event: ready')
  await ben.put(`/users/me/following/${ann.id}`)
  await expect.poll(() => heard).toContain('"topic":"notifications')
  stream.destroy()
}
