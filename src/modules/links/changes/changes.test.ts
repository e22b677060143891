import { expect, onTestFinished } from 'vitest'
import { follow, setColumns, shorten, TARGET } from '../../../../test/harness/links.ts'
import { test } from '../../../../test/harness/server.ts'
import { createFollower } from './follow.ts'
import { createFreshness } from './freshness.ts'
import { createRecentChanges } from './recent.ts'
import { insertChange, PAGE_ROWS } from './store.ts'
import { sweepChanges } from './sweep.ts'
import { UNNUMBERED } from './tables.ts'

const { signal } = new AbortController()
const rowsOf = (db) => db.primary.selectFrom('link_changes').selectAll().orderBy('revision').execute()
const allNumbered = (db) => expect.poll(async () => (await rowsOf(db)).at(-1).revision).toBeLessThan(UNNUMBERED)

test('a change that nobody broadcast reaches every cache, whatever its id says of its time', async ({ server }) => {
  const { db } = server.app.platform
  const ann = await server.signUp('ann')
  for (const [key, id] of Object.entries({ first: 'z', second: 'a' })) {
    await shorten(ann, { custom_alias: key })
    const everywhere = () => Promise.all(server.apps.map(() => follow(server, key)))
    expect(await everywhere()).toEqual(server.apps.map(() => TARGET))
    await setColumns(server, key, { is_active: 0 })
    await db.transaction((tx) => insertChange(tx, id, [`/${key}`]))
    await expect.poll(everywhere).toEqual(server.apps.map(() => 410))
    await allNumbered(db)
  }
})

test('a process that starts reads the whole log, which is swept only after the shared cache', async ({ server }) => {
  const { db, clock, log, newId } = server.app.platform
  const names = Array.from({ length: 2 * PAGE_ROWS + 5 }, (_, n) => `/key${n}`)
  await db.transaction(async (tx) => {
    for (const name of names) await insertChange(tx, newId(), [name])
  })
  const recent = createRecentChanges({ forget() {}, forgetAll() {}, onSweep() {} })
  const follower = createFollower({ db, recent, log, freshness: createFreshness(clock, 0), refreshDomains() {} })
  onTestFinished(follower.stop)
  await follower.start()
  expect(names.filter((name) => recent.needed(name) === 0)).toEqual([])
  await allNumbered(db)
  expect(new Set((await rowsOf(db)).map((row) => row.revision)).size).toBe(names.length)

  const removed = []
  const remove = async (name) => void removed.push(name)
  await sweepChanges(db, remove, signal)
  await expect(sweepChanges(db, () => Promise.reject(new Error('away')), signal, -60_000)).rejects.toThrow('away')
  expect(await rowsOf(db)).toHaveLength(names.length)
  await sweepChanges(db, remove, signal, -60_000)
  expect([await rowsOf(db), removed.toSorted()]).toEqual([[], names.toSorted()])
  await expect.poll(() => names.filter((name) => recent.needed(name) > 0)).toEqual([])
})
