import { existsSync, mkdtempSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { addUser, feedWithManualQueue } from '../../../../test/harness/feed.ts'
import { createModel } from '../../../../test/harness/feed-model.ts'
import { actionsOfPeople } from '../../../../test/harness/feed-model-people.ts'
import { actionsOfQueue } from '../../../../test/harness/feed-model-queue.ts'
import { actionsOfReaders } from '../../../../test/harness/feed-model-readers.ts'
import { services } from '../../../../test/harness/installation.ts'
import { startTestServer } from '../../../../test/harness/server.ts'
import { firstIdAt } from '../../../platform/ids.ts'
import { noteReader } from '../delivery/inboxes.ts'
import { addFollow } from '../graph/follows.ts'
import { readRelations } from '../graph/relations.ts'
import { relationTo } from '../posts/audience.ts'
import * as check from '../posts/exact-check.ts'
import { findPosts } from '../posts/store.ts'
import { feedSchema } from '../schema.ts'

const MEMORY_FOLDER = '/dev/shm'
const PEOPLE = 4
const HISTORIES = { sqlite: 2000, postgres: 100 }
/** So small that a short history has fan-outs of several slices, and inboxes and sessions that overflow. */
const SIZES = { slice: 2, inbox: 2, trimEvery: 2 }
const SESSIONS = [3, 8, 16]
const WEIGHTS = {
  ...{ post: 16, importPost: 2, reword: 1, changeVisibility: 6, remove: 3, dismiss: 1, toggleSubject: 1 },
  ...{ follow: 5, unfollow: 2, removeFollower: 1, askForApproval: 1, approve: 2 },
  ...{ block: 2, unblock: 2, toggleMute: 1, suspend: 1 },
  ...{ runJob: 12, repeatJob: 2, doubleJob: 2, loseJob: 1, drain: 3, stall: 4, resume: 3, repair: 2, wait: 2 },
  ...{ switchMode: 3, changePolicy: 1 },
  ...{ readLatest: 10, readRanked: 10, toggleRanker: 1, loseCaches: 1 },
}

const step = fc.tuple(
  fc.constantFrom(...Object.entries(WEIGHTS).flatMap(([name, weight]) => Array(weight).fill(name))),
  fc.nat(PEOPLE - 1),
  fc.nat(9999),
)
const history = fc.record({
  follows: fc.array(fc.nat(2), { minLength: PEOPLE ** 2, maxLength: PEOPLE ** 2 }),
  activeCount: fc.integer({ min: 1, max: PEOPLE + 2 }),
  session: fc.constantFrom(...SESSIONS),
  steps: fc.array(step, { minLength: 15, maxLength: 40, size: 'max' }),
})

/** An empty feed whose time and ids follow from the history alone, so that a failure can be played again. */
async function createWorld({ app }, people, seen) {
  let nowMs = Date.UTC(2030, 0)
  let idCount = 0
  const idAt = (timeMs) => firstIdAt(timeMs).slice(0, -4) + (++idCount).toString(36).padStart(4, '0')
  const platform = { ...app.platform, clock: { now: () => nowMs }, newId: () => idAt(nowMs) }
  const { feed, waiting, run } = feedWithManualQueue({ app: { ...app, platform } }, SIZES)
  await feed.db.transaction(async (tx) => {
    for (const table of Object.keys(feedSchema.placements)) await tx.deleteFrom(table).execute()
    await tx.updateTable('users').set({ suspended_at: null }).execute()
  })
  const model = createModel()
  const advance = (ms) => {
    nowMs += ms
  }
  const queue = actionsOfQueue({ feed, waiting, run, seen, advance })
  const actions = {
    ...queue,
    ...actionsOfPeople({ feed, model, people, idAt }),
    ...actionsOfReaders({ feed, model, drain: queue.drain, seen }),
  }
  return { feed, model, actions, advance }
}

async function play({ feed, model, actions, advance }, people, { follows, activeCount, session, steps }) {
  feed.reading.limits.session = session
  const pairs = people.flatMap((a) => people.map((b) => [a, b])).filter(([a, b], at) => a !== b && follows[at] > 0)
  await feed.db.transaction(async (tx) => {
    for (const [a, b] of pairs) await addFollow(feed, tx, { follower_id: a.id, author_id: b.id })
  })
  for (const pair of pairs) model.follows.add(...pair)
  await Promise.all(people.slice(0, activeCount).map(({ id }) => noteReader(feed, id)))
  await actions.drain()

  for (const [name, who, pick] of steps) {
    // Two of the people do all the reading, so that their scrolls go on for several pages.
    const user = people[name.startsWith('read') ? who % 2 : who]
    advance((pick % 3) * 500)
    await actions.reinstate(user)
    await actions[name](user, pick)
  }

  const [first, second] = people
  for (const reader of [first, second]) await actions.reinstate(reader)
  await actions.finishScroll(first, 'ranked')
  await actions.finishScroll(second, 'latest')
  const followersOf = (author) => people.filter((each) => model.follows.has(each, author))
  await actions.catchUp(new Map(people.map((author) => [author.id, followersOf(author).length])))
  await actions.finishScroll(first, 'latest')
}

/** The histories commit so often that waiting for a disk would take most of the time. */
function dataInMemory() {
  if (services || !existsSync(MEMORY_FOLDER)) return {}
  const path = mkdtempSync(join(MEMORY_FOLDER, 'tokiba-test-'))
  onTestFinished(() => rmSync(path, { recursive: true, force: true }))
  return { TOKIBA_DATA_DIR: path }
}

/** Plays seeded histories until one fails, and returns the rare events that they met. */
async function playHistories() {
  const server = await startTestServer({ TOKIBA_MODULES: 'feed', TOKIBA_RATE_LIMITS: 'off', ...dataInMemory() })
  await server.stopJobs()
  const people = []
  while (people.length < PEOPLE) people.push(await addUser(server, `person-${people.length}`))
  const seen = new Set()
  const property = fc.asyncProperty(history, async (each) => {
    const world = await createWorld(server, people, seen)
    await play(world, people, each).finally(() => world.feed.reading.impressions.flush())
  })
  const numRuns = HISTORIES[server.app.platform.db.location.engine]
  await fc.assert(property, { seed: 1, numRuns, unbiased: true, endOnFailure: true })
  return seen
}

test('no history leaks or repeats a post, and order=latest is always the plain query', async () => {
  expect([...(await playHistories())]).toEqual(
    expect.arrayContaining([
      'switch in mid fan-out',
      'slow feed.fan-out',
      'hung ranker',
      'expired cursor',
      'recommendation',
      'next page of latest',
      'next page of ranked',
    ]),
  )
}, 900_000)

test('without the exact check, the same histories find a leak', async () => {
  const unchecked = vi.spyOn(check, 'exactCheck').mockImplementation(async ({ db, directory }, viewer, refs) => {
    const authorIds = refs.map((ref) => ref.author_id)
    const rows = await findPosts(db.primary, refs)
    const authors = await directory.load(authorIds)
    const { followed, muted, unfollowed } = await readRelations(db.primary, viewer.id, authorIds)
    return refs.map(({ author_id, id }) => ({
      row: rows.find((row) => row.id === id),
      author: authors.get(author_id),
      relation: relationTo(author_id, viewer.id, followed),
      isMuted: muted.has(author_id),
      wasUnfollowed: unfollowed.has(author_id),
    }))
  })
  onTestFinished(() => unchecked.mockRestore())
  await expect(playHistories()).rejects.toMatchObject({ cause: { message: expect.stringMatching(/^Leak/) } })
}, 900_000)
