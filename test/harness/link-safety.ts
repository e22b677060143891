import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { expectStatus } from './client.ts'
import { shorten } from './links.ts'

export const SAFETY = '/admin/link-safety'

export const takeDownPath = (key) => `${SAFETY}/links/${encodeURIComponent(`${key}@`)}/take-down`

export const itemsAt = async (person, path) => expectStatus(await person.get(path), 200).items

export const kindsNotified = async (person) => (await itemsAt(person, '/notifications')).map(({ kind }) => kind)

export async function report(person, key, fields = {}) {
  expectStatus(await person.post(`/links/${key}/reports`, { reason: 'phishing', ...fields }), 204)
}

/** Gives the key of a link of `owner` that an admin has taken down. */
export async function takenDownLink(admin, owner, reason = 'fraud') {
  const { short_key } = await shorten(owner)
  expectStatus(await admin.put(takeDownPath(short_key), { reason }), 204)
  return short_key
}

export async function rescan(server, admin) {
  expectStatus(await admin.post(`${SAFETY}/rescan`), 204)
  await server.drain()
}

/** Restarts the server with one block list. Gives the function that writes that file anew. */
export async function useBlockList(server, text) {
  const path = join(server.dataDir, 'block-list.txt')
  await writeFile(path, text)
  await server.restart({ TOKIBA_LINKS_BLOCK_LISTS: path })
  return (next) => writeFile(path, next)
}

/** The field error that refuses a link to the URL, or the status if there is none. */
export async function verdictOn(person, url) {
  const { status, body } = await person.post('/shorten', { url })
  return body.errors?.[0].code ?? status
}

/** Lets time pass and the jobs that it makes due run. Logins lapse meanwhile, so these people are logged in anew. */
export async function pass(server, ms, ...people) {
  server.clock.advance(ms)
  await server.drain()
  for (const person of people) Object.assign(person, await server.logIn(person.username))
}
