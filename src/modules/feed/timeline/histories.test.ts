import fc from 'fast-check'
import { expect, test } from 'vitest'
import { addUser, feedWithManualQueue } from '../../../../test/harness/feed.ts'
import { startTestServer } from '../../../../test/harness/server.ts'
import { VISIBILITIES } from '../../../contracts/feed/posts.ts'
import { follow, unfollow } from '../graph/follows.ts'
import { deletePost } from '../posts/posts.ts'
import { publishPost } from '../posts/publish.ts'
import { readFeed } from './timeline.ts'

const PEOPLE = 4
/** So small that a short history has fan-outs of several slices, and inboxes that overflow. */
const SIZES = { slice: 2, inbox: 3, trimEvery: 2 }
const WEIGHTS = { post: 8, remove: 2, follow: 5, unfollow: 2, suspend: 1, runJob: 6, repeatJob: 2, drain: 1, read: 7 }

const step = fc.record({
  action: fc.constantFrom(...Object.entries(WEIGHTS).flatMap(([name, weight]) => Array(weight).fill(name))),
  who: fc.nat(PEOPLE - 1),
  pick: fc.nat(9999),
})

/** Plays steps on the real use cases and on a model that is only a list of posts and a set of follows. */
function createWorld(server, people) {
  const { feed, waiting, run, drain } = feedWithManualQueue(server, SIZES)
  const finished = []
  const posts = []
  const follows = new Set()
  const suspended = new Set()
  const scrolls = new Map()
  const choose = (list, pick) => list[pick % list.length]
  const others = (user) => people.filter((each) => each !== user)

  const plainQuery = (viewer, below) =>
    posts
      .slice(0, below)
      .filter(({ author, isDeleted }) => !isDeleted && !suspended.has(author))
      .filter(
        ({ author, visibility }) =>
          author === viewer || (follows.has(viewer.id + author.id) && visibility !== 'private'),
      )
      .toReversed()

  async function runJob(pick) {
    if (waiting.length === 0) return
    const [job] = waiting.splice(pick % waiting.length, 1)
    finished.push(job)
    await run(job)
  }

  /** The feed as a reader sees it while the queue does all its work right after the reader's nth query. */
  function drainingAfter(queryCount) {
    let seen = 0
    const primary = feed.db.primary.withPlugin({
      transformQuery: ({ node }) => node,
      async transformResult({ result }) {
        if (++seen === queryCount) await drain()
        return result
      },
    })
    return { ...feed, db: { ...feed.db, primary } }
  }

  /** Reads the next page of the viewer's scroll, and says whether the scroll goes on. */
  async function read(viewer, pick) {
    const limit = 1 + (pick % 3)
    const { cursor, below } = scrolls.get(viewer) ?? {}
    const page = await readFeed(drainingAfter(pick % 17), viewer, { order: 'latest', limit, cursor })
    const expected = plainQuery(viewer, below)
    expect(page.items.map((post) => post.id)).toEqual(expected.slice(0, limit).map((post) => post.id))
    expect(page.next_cursor !== null).toBe(expected.length > limit)
    if (page.next_cursor) scrolls.set(viewer, { cursor: page.next_cursor, below: posts.indexOf(expected[limit - 1]) })
    else scrolls.delete(viewer)
    return scrolls.has(viewer)
  }

  const actions = {
    async post(author, pick) {
      const visibility = choose([...VISIBILITIES, 'public', 'followers'], pick)
      posts.push({ author, visibility, id: (await publishPost(feed, author, { text: 'Text', visibility })).id })
    },
    async remove(author, pick) {
      const post = choose(
        posts.filter((each) => each.author === author && !each.isDeleted),
        pick,
      )
      if (!post) return
      await deletePost(feed, author, post.id)
      post.isDeleted = true
    },
    async follow(user, pick) {
      const author = choose(others(user), pick)
      if (suspended.has(author)) return
      await follow(feed, user, author.id)
      follows.add(user.id + author.id)
    },
    async unfollow(user, pick) {
      const author = choose(others(user), pick)
      await unfollow(feed, user, author.id)
      follows.delete(user.id + author.id)
    },
    async suspend(user) {
      await setSuspended(user, true)
    },
    runJob: (_, pick) => runJob(pick),
    repeatJob: (_, pick) => finished.length > 0 && run(choose(finished, pick)),
    drain,
    read,
  }

  async function setSuspended(user, isSuspended) {
    const change = { suspended_at: isSuspended ? feed.clock.now() : null }
    await feed.db.transaction((tx) => tx.updateTable('users').set(change).where('id', '=', user.id).execute())
    suspended[isSuspended ? 'add' : 'delete'](user)
  }

  return {
    /** A suspension lasts until its subject's next turn. */
    async play({ action, who, pick }) {
      if (suspended.has(people[who])) await setSuspended(people[who], false)
      await actions[action](people[who], pick)
    },
    async readEverything() {
      for (const viewer of people.filter((each) => !suspended.has(each))) {
        scrolls.delete(viewer)
        while (await read(viewer, 17));
      }
    },
    drain,
  }
}

test('after any history, whatever the queue does, each page is that of the plain query', async () => {
  const server = await startTestServer({ TOKIBA_RATE_LIMITS: 'off' })
  let accountCount = 0
  const property = fc.asyncProperty(fc.array(step, { minLength: 40, maxLength: 120, size: 'max' }), async (steps) => {
    const people = await Promise.all(Array.from({ length: PEOPLE }, () => addUser(server, `person-${accountCount++}`)))
    const world = createWorld(server, people)
    for (const each of steps) await world.play(each)
    await world.readEverything()
    await world.drain()
    await world.readEverything()
  })
  await fc.assert(property, { seed: 1, numRuns: 40, unbiased: true, endOnFailure: true })
}, 600_000)
