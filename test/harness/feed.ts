import { Registry } from 'prom-client'
import { createFeedContext } from '../../src/modules/feed/context.ts'
import { handleDeliveryJobs } from '../../src/modules/feed/delivery/handlers.ts'
import { handlePostJobs } from '../../src/modules/feed/posts/handlers.ts'
import { expectStatus } from './client.ts'

export const publish = async (author, text, visibility) =>
  expectStatus(await author.post('/posts', { text, visibility }), 201)

export const follow = async (follower, author) =>
  expectStatus(await follower.put(`/users/me/following/${author.id}`), 200)

export const unfollow = async (follower, author) =>
  expectStatus(await follower.delete(`/users/me/following/${author.id}`), 204)

/** Every page of a list, as lists of items. */
export async function readPages(reader, path, query = {}) {
  const pages = []
  let cursor = ''
  do {
    const page = expectStatus(await reader.get(`${path}?${new URLSearchParams({ ...query, cursor })}`), 200)
    pages.push(page.items)
    cursor = page.next_cursor
  } while (cursor !== null)
  return pages
}

export const readTexts = async (reader, path = '/feed', query = path === '/feed' ? { order: 'latest' } : {}) =>
  (await readPages(reader, path, query)).flat().map((post) => post.text)

/** An account that cannot log in, and so costs no password hash. */
export async function addUser(server, username) {
  return (await server.app.accounts.createUser({ username, role: 'user', withApiKey: false })).user
}

export const rowsOf = (server, table) => server.app.platform.db.primary.selectFrom(table).selectAll().execute()

/**
 * The feed's use cases on the server's database, with a queue that the test works by hand. A job enters `waiting` when
 * its transaction commits, and `run` runs it as often as it is asked to.
 */
export function feedWithManualQueue({ app }, sizes = {}) {
  const handlers = new Map()
  const waiting = []
  const jobs = {
    handle: (job, handler) => handlers.set(job.name, handler),
    schedule: (job, _, run) => handlers.set(job.name, { run: (_, context) => run(context) }),
    status: async () => [],
    enqueue: async (tx, { name }, payload) =>
      tx.afterCommit(() => waiting.push({ name, payload: JSON.parse(JSON.stringify(payload)) })),
  }
  const feed = createFeedContext({
    platform: { ...app.platform, jobs, metrics: new Registry() },
    directory: app.accounts.directory,
    live: app.live,
    ...app.site,
  })
  Object.assign(feed.sizes, sizes)
  handleDeliveryJobs(feed)
  handlePostJobs(feed)
  const run = ({ name, payload }) => handlers.get(name).run(payload, { signal: new AbortController().signal })
  async function drain() {
    while (waiting.length > 0) await Promise.all(waiting.splice(0).map(run))
  }
  return { feed, waiting, run, drain }
}
