import { toPublicId } from '../../src/modules/feed/posts/post-ref.ts'
import { storePost } from '../../src/modules/feed/posts/publish.ts'
import { feedWithManualQueue, readTexts } from './feed.ts'

/** Each instance's ranker, limits and caches, for a test to change. */
export const readingOf = (server) => server.apps.map(({ modules }) => modules.feed.reading)

export const readRanked = (reader) => readTexts(reader, '/feed', { order: 'ranked' })

export const textsOf = (items) => items.map((item) => item.text)

/** Also lifts the stages' deadlines, so that a busy machine changes no order. */
export async function signUpAll(server, ...names) {
  for (const { limits } of readingOf(server)) for (const stage in limits.deadlinesMs) limits.deadlinesMs[stage] = 60_000
  const people = []
  for (const name of names) people.push({ ...(await server.signUp(name)), username: name })
  return people
}

/** Public posts in one transaction, oldest first. No job delivers them, so readers pull them. */
export function addPosts(server, author, count) {
  const { feed } = feedWithManualQueue(server)
  return feed.db.transaction(async (tx) => {
    const posts = []
    for (let number = 0; number < count; number++) {
      const text = `${author.username} ${number}`
      const draft = { author_id: author.id, id: feed.newId(), text, visibility: 'public', created_at: feed.clock.now() }
      posts.push({ id: toPublicId(await storePost(feed, tx, draft)), text })
    }
    return posts
  })
}
