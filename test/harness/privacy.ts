import { buffer } from 'node:stream/consumers'
import { promisify } from 'node:util'
import yauzl from 'yauzl'
import { schemasFor } from '../../src/app/app.ts'
import { CLICK_DATABASE, clickPlacements } from '../../src/modules/links/clicks/tables.ts'
import { expectStatus } from './client.ts'

export const deleteSelf = async (person) =>
  expectStatus(await person.post('/me/deletion', { password: person.password }), 204)

/** Each file of the zip by its path, as text. */
export async function unzip(bytes) {
  const zip = await promisify(yauzl.fromBuffer)(bytes)
  const entries = []
  await new Promise((resolve, reject) =>
    zip
      .on('entry', (entry) => entries.push(entry))
      .on('end', resolve)
      .on('error', reject),
  )
  const files = {}
  for (const entry of entries)
    files[entry.fileName] = String(await buffer(await promisify(zip.openReadStream).call(zip, entry)))
  return files
}

export async function exportOf(server, { headers }) {
  const response = await fetch(`${server.url}/api/v1/me/export`, { headers })
  if (!response.ok) throw new Error(`The export answered ${response.status}: ${await response.text()}`)
  return unzip(Buffer.from(await response.arrayBuffer()))
}

/** `table.column` wherever the pattern is found. Every table has a placement, so none is missed. */
export async function searchTables(server, pattern) {
  const { db, sideDb } = server.app.platform
  const found = new Set()
  for (const table of ['outbox', ...schemasFor([]).flatMap(({ placements }) => Object.keys(placements))]) {
    const { primary } = table in clickPlacements ? sideDb(CLICK_DATABASE) : db
    for (const row of await primary.selectFrom(table).selectAll().execute()) {
      for (const [column, value] of Object.entries(row)) {
        if (pattern.test(String(value instanceof Uint8Array ? Buffer.from(value) : value)))
          found.add(`${table}.${column}`)
      }
    }
  }
  return [...found].sort()
}
