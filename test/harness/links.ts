import { newLinkRow } from '../../src/modules/links/manage/row.ts'
import { insertLinks, updateLink } from '../../src/modules/links/manage/write.ts'
import { findLink } from '../../src/modules/links/store.ts'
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

/** The keys on all pages of someone's list. */
export async function keysListed(person, query = {}) {
  const keys = []
  for (let cursor = ''; cursor !== null; ) {
    const page = expectStatus(await person.get(`/links?${new URLSearchParams({ ...query, cursor })}`), 200)
    keys.push(...page.items.map((link) => link.short_key))
    cursor = page.next_cursor
  }
  return keys
}

/** For writing links without telling the caches of redirects. */
export const UNHEARD = { announce: { created: async () => {}, changed: async () => {} } }

/** Stores a link for each set of columns, faster than the API, and returns the rows. */
export async function addLinks(server, owner, columnSets) {
  const { db, newId, clock } = server.app.platform
  const rows = columnSets.map((columns) => {
    const id = newId()
    return newLinkRow({ id, short_key: id, owner_id: owner.id, target: TARGET, created_at: clock.now(), ...columns })
  })
  for (let n = 0; n < rows.length; n += 500)
    await db.transaction((tx) => insertLinks(UNHEARD, tx, rows.slice(n, n + 500)))
  return rows
}

export const storedLink = (server, short_key) => findLink(server.app.platform.db.primary, { short_key, domain: '' })

export function setColumns(server, short_key, columns) {
  return server.app.platform.db.transaction((tx) => updateLink(UNHEARD, tx, { short_key, domain: '' }, columns))
}
