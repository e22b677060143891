import { storePost } from '../../src/modules/feed/posts/publish.ts'
import { createIdMaker } from '../../src/platform/ids.ts'
import { readTexts, rowsOf } from './feed.ts'

export const readLatestTexts = (reader, limit = 100) => readTexts(reader, '/feed', { order: 'latest', limit })

export const entryCount = async (server) => (await rowsOf(server, 'inbox_entries')).length

/** A first read makes a reader active, once its job has run. */
export async function activate(server, ...readers) {
  for (const reader of readers) await readLatestTexts(reader)
  await server.drain()
}

/** Active followers as a fan-out sees them, with no accounts behind them. */
export async function addAudience(feed, author, count) {
  for (let left = count; left > 0; left -= 5000) {
    const rows = Array.from({ length: Math.min(left, 5000) }, () => ({ author_id: author.id, viewer_id: feed.newId() }))
    await feed.db.transaction((tx) => tx.insertInto('audiences').values(rows).execute())
  }
}

/** Posts with these texts, a millisecond apart from `startMs` on. */
export function storePosts(feed, author, texts, startMs) {
  const idAt = createIdMaker()
  return feed.db.transaction(async (tx) => {
    for (const [index, text] of texts.entries()) {
      const created_at = startMs + index
      await storePost(feed, tx, {
        author_id: author.id,
        id: idAt(created_at),
        text,
        visibility: 'followers',
        created_at,
      })
    }
  })
}

export const numbered = (count, word = 'Post') => Array.from({ length: count }, (_, index) => `${word} ${index}`)
