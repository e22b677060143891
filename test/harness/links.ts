import { expectStatus } from './client.ts'

export const TARGET = 'https://example.org/page'

/** Headers that make a request count as a person's click. */
export const BROWSER = {
  'user-agent': 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0',
  accept: 'text/html,application/xhtml+xml,*/*;q=0.8',
}

export async function shorten(person, fields = {}) {
  return expectStatus(await person.post('/shorten', { url: TARGET, ...fields }), 200)
}

/** Where a path at the server's root leads, or the status if it is no redirect. */
export async function follow(server, path, headers = BROWSER) {
  const reply = await server.guest.get(`//${path}`, headers)
  return [301, 302].includes(reply.status) ? reply.headers.get('location') : reply.status
}
