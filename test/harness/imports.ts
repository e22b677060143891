import { expectStatus } from './client.ts'

/** Sends a file as the body. An object goes as JSON. */
export async function upload(server, person, content, name = 'links.csv') {
  const body = typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content)
  const url = `${server.url}/api/v1/link-imports?name=${encodeURIComponent(name)}`
  const response = await fetch(url, { method: 'POST', headers: person.headers, body })
  return { status: response.status, body: await response.json() }
}

export async function allItems(person, path) {
  const items = []
  for (let cursor = ''; cursor !== null; ) {
    const page = expectStatus(
      await person.get(`${path}${path.includes('?') ? '&' : '?'}limit=100&cursor=${cursor}`),
      200,
    )
    items.push(...page.items)
    cursor = page.next_cursor
  }
  return items
}

/** Imports a file to its end. `codes` has each reported row as `NUMBER OUTCOME CODE…`. */
export async function importLinks(server, person, content, choices = {}) {
  const { id } = expectStatus(await upload(server, person, content), 201)
  expectStatus(await person.post(`/link-imports/${id}/start`, choices), 200)
  await server.drain()
  const rows = await allItems(person, `/link-imports/${id}/rows`)
  const codes = rows.map(({ row, outcome, remarks }) => [row, outcome, ...remarks.map(({ code }) => code)].join(' '))
  return { ...expectStatus(await person.get(`/link-imports/${id}`), 200), codes }
}

export async function undoImport(server, person, { id }) {
  expectStatus(await person.post(`/link-imports/${id}/undo`), 200)
  await server.drain()
}

export async function linksByKey(person) {
  return Object.fromEntries((await allItems(person, '/links')).map((link) => [link.short_key, link]))
}

export function numberedCsv(count, prefix = 'key-') {
  return ['short link,url', ...Array.from({ length: count }, (_, n) => `${prefix}${n},https://example.org/${n}`)].join(
    '\n',
  )
}
