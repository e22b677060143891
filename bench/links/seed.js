import { deepStrictEqual } from 'node:assert'
import { hash } from 'node:crypto'
import { listingsOf, taggingsOf } from '../../dist/modules/links/lists/listing.js'
import { newLinkRow } from '../../dist/modules/links/manage/row.js'
import { firstIdAt } from '../../dist/platform/ids.js'
import { inBulk } from './bulk.js'

const LINKS_PER_BATCH = 10_000
const LINKS_PER_NOTE = 1_000_000
const TOPICS = ['spring-sale', 'release-notes', 'webinar', 'careers', 'pricing', 'annual-report', 'help-centre']
const DIGITS = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'
const KEY_LENGTH = 7
const KEYS = BigInt(DIGITS.length ** KEY_LENGTH)
/** Shares no factor with the number of keys, so none repeats. It is near their golden section, which scatters them. */
const KEY_STEP = 2_176_477_521_915n

/** Only the oldest link is about a needle, so a search for it reads the whole list. */
const topicOf = (number) => (number === 0 ? 'needle' : TOPICS[number % TOPICS.length])
const tagOf = (number) => (number % 2 === 0 ? 'half' : `campaign-${number % 2000}`)

/** The key and target of a seeded link follow from its number, so nobody needs to remember millions. */
export function keyOf(number) {
  let rest = Number((BigInt(number + 1) * KEY_STEP) % KEYS)
  let key = ''
  for (; key.length < KEY_LENGTH; rest = Math.floor(rest / DIGITS.length)) key = DIGITS[rest % DIGITS.length] + key
  return key
}

export const targetOf = (number) => `https://example.org/${topicOf(number)}/articles/${number}?utm_source=newsletter`

/** The columns in which one link's rows differ from another's. The server's own functions take several times as long. */
function rowsOf(number, startMs) {
  const created_at = startMs + number * 1000
  const [id, short_key, target, tag] = [firstIdAt(created_at), keyOf(number), targetOf(number), tagOf(number)]
  const title = `Article ${number} on ${topicOf(number)}`
  const target_hash = Number.parseInt(hash('sha256', target).slice(0, 12), 16)
  const search_text = `${short_key}\n${title}\n${tag}\n${target}`.toLowerCase()
  return {
    links: { id, short_key, target, title, tags: `["${tag}"]`, created_at },
    link_listings: { link_id: id, short_key, target_hash, search_text },
    link_taggings: { link_id: id, tag },
  }
}

/** One link's whole rows, as the server makes them. Throws if `rowsOf` has drifted from that. */
function modelsOf(rows, owner_id) {
  const link = newLinkRow({ ...rows.links, owner_id })
  const models = { links: link, link_listings: listingsOf(link)[0], link_taggings: taggingsOf(link)[0] }
  for (const [table, model] of Object.entries(models)) deepStrictEqual({ ...model, ...rows[table] }, model)
  return models
}

/** Writes the rows that the server would for `count` tagged links of one account. Resolves to the oldest link. */
export async function seedLinks(location, ownerId, count) {
  const startMs = Date.now() - count * 1000
  const tagCounts = new Map()
  await inBulk(location, { lateIndex: 'link_listings_by_target' }, async (insert) => {
    for (let start = 0; start < count; start += LINKS_PER_BATCH) {
      const length = Math.min(LINKS_PER_BATCH, count - start)
      const batch = Array.from({ length }, (_, n) => rowsOf(start + n, startMs))
      for (const [table, model] of Object.entries(modelsOf(batch.at(-1), ownerId))) {
        const rows = batch.map((each) => each[table])
        await insert(table, model, rows)
      }
      for (const { link_taggings } of batch)
        tagCounts.set(link_taggings.tag, (tagCounts.get(link_taggings.tag) ?? 0) + 1)
      if ((start + length) % LINKS_PER_NOTE === 0) console.error(`${start + length} of ${count} links made`)
    }
    const tags = [...tagCounts].map(([tag, link_count]) => ({ tag, link_count }))
    await insert('link_tags', { list_id: ownerId, ...tags[0] }, tags)
  })
  return modelsOf(rowsOf(0, startMs), ownerId).links
}
