import { randomKey } from '../../dist/modules/links/keys/keys.js'
import { newLinkRow } from '../../dist/modules/links/manage/row.js'
import { insertLinks } from '../../dist/modules/links/manage/write.js'
import { openDatabase } from '../../dist/platform/db/open.js'
import { createIdMaker } from '../../dist/platform/ids.js'

const LINKS_PER_QUERY = 500
const LINKS_PER_COMMIT = 50_000
const TOPICS = ['spring-sale', 'release-notes', 'webinar', 'careers', 'pricing', 'annual-report', 'help-centre']
/** No cache has heard of these links yet. */
const UNHEARD = { announce: { created: async () => {} } }

/** Only the oldest link is about a needle, so a search for it reads the whole list. */
function columnsOf(number) {
  const topic = number === 0 ? 'needle' : TOPICS[number % TOPICS.length]
  return {
    target: `https://example.org/${topic}/articles/${number}?utm_source=newsletter`,
    title: `Article ${number} on ${topic}`,
    tags: JSON.stringify(number % 2 === 0 ? ['half'] : [`campaign-${number % 2000}`]),
  }
}

/** Writes links as the server does, without its checks. Resolves to the oldest. */
export async function seedLinks(location, ownerId, count) {
  const db = await openDatabase(location, console.error)
  const newId = createIdMaker()
  const startMs = Date.now() - count * 1000
  let oldest
  function rowOf(number) {
    const created_at = startMs + number * 1000
    const essentials = { id: newId(created_at), short_key: randomKey(7), owner_id: ownerId, created_at }
    const row = newLinkRow({ ...essentials, ...columnsOf(number) })
    oldest ??= row
    return row
  }
  try {
    for (let start = 0; start < count; start += LINKS_PER_COMMIT) {
      const end = Math.min(start + LINKS_PER_COMMIT, count)
      await db.transaction(async (tx) => {
        for (let first = start; first < end; first += LINKS_PER_QUERY) {
          const length = Math.min(LINKS_PER_QUERY, end - first)
          await insertLinks(
            UNHEARD,
            tx,
            Array.from({ length }, (_, n) => rowOf(first + n)),
          )
        }
      })
      console.error(`${end} of ${count} links made`)
    }
  } finally {
    await db.close()
  }
  return oldest
}
