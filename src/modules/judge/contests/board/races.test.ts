import { expect, onTestFinished, vi } from 'vitest'
import { judgeOf, judgeRun, storeContest, storeEntrant, storeRun } from '../../../../../test/harness/contests.ts'
import { changeEntrant, readBoard, watchSets, withContestHeld } from '../../../../../test/harness/scoreboard.ts'
import { readTables, recompute } from '../../../../../test/harness/scoreboard-model.ts'
import { startTestServer, test } from '../../../../../test/harness/server.ts'
import { Outage } from '../../../../platform/outage.ts'
import { entrantsChanged } from '../changes.ts'
import { newEntrantRow } from '../entrants/new-entrants.ts'
import { findContest } from '../store.ts'
import { createLadders, ladderOf } from './ladders.ts'
import { countRetiredPlaces, readVersion } from './place-store.ts'
import { FILED_AT_ONCE, MAX_RETIRED_PLACES } from './places.ts'
import { RUNS_AT_ONCE } from './rows.ts'
import { readRules, readStandings } from './standings.ts'

/** With no job running, so that only the test and its readers write to the sets. */
async function setUp(server) {
  await server.stopJobs()
  onTestFinished(() => vi.restoreAllMocks())
  const judge = judgeOf(server)
  const loseSets = watchSets(server)
  const contest = await storeContest(server)
  const [ants, bees] = [await storeEntrant(server, contest, 'ants'), await storeEntrant(server, contest, 'bees')]
  const run = await storeRun(server, contest, bees, 'A', 1)
  const ladder = ladderOf(contest, await readRules(judge, contest, 'public'), '', false)

  let limit = 100
  /** Each read asks for another page, so that it must go to the sets. */
  async function ranks() {
    const { items, total_count } = await readBoard(server.guest, contest, { limit: limit-- })
    expect(total_count).toBe(items.length)
    return items.map(({ rank, name, solved }) => `${rank} ${name} ${solved}`)
  }

  /** Reads as another process would, with `meanwhile` between its first look at the runs and its first write. */
  async function readSlowly(meanwhile) {
    const put = vi.fn(judge.sortedSets.put).mockImplementationOnce(async (...args) => {
      await meanwhile()
      return judge.sortedSets.put(...args)
    })
    await createLadders(judge, { ...judge.sortedSets, put }).page(
      ladder,
      await readVersion(judge.db.primary, contest.id),
      0,
      9,
    )
    expect(put).toHaveBeenCalled()
  }
  return { judge, contest, ants, bees, run, ranks, readSlowly, loseSets }
}

test('a late writer undoes no newer verdict and brings back nobody, even in a set that was rebuilt', async ({
  server,
}) => {
  const { bees, run, ranks, readSlowly, loseSets } = await setUp(server)
  await ranks()
  await judgeRun(server, run, 'AC')
  await readSlowly(() => judgeRun(server, run, 'WA').then(ranks))
  expect(await ranks()).toEqual(['1 ants 0', '1 bees 0'])

  await judgeRun(server, run, 'AC')
  await readSlowly(async () => {
    await changeEntrant(server, bees, { disqualified_at: 1 })
    await loseSets()
    await ranks()
  })
  expect(await ranks()).toEqual(['1 ants 0'])
})

test('a rebuild misses nothing that happens during it, and begins again if the set is lost', async ({ server }) => {
  const { ants, run, ranks, readSlowly, loseSets } = await setUp(server)
  await ranks()
  await loseSets()
  await readSlowly(() => judgeRun(server, run, 'AC'))
  expect(await ranks()).toEqual(['1 bees 1', '2 ants 0'])

  await loseSets()
  await readSlowly(() => changeEntrant(server, ants, { name: 'cats' }).then(() => loseSets()))
  expect(await ranks()).toEqual(['1 bees 1', '2 cats 0'])
})

test('a verdict that lands while a page is read does not part a row from its rank', async ({ server }) => {
  const { run, ranks } = await setUp(server)
  let verdict
  for (const { sortedSets } of server.apps.map((app) => app.platform)) {
    const { page } = sortedSets
    vi.spyOn(sortedSets, 'page').mockImplementation(async (...args) => {
      const found = await page(...args)
      verdict ??= judgeRun(server, run, 'AC')
      return verdict.then(() => found)
    })
  }
  expect(await ranks()).toEqual(['1 bees 1', '2 ants 0'])
})

test('the board stays right while the sets are out of reach, and afterwards', async ({ server }) => {
  const { contest, ants, run, ranks } = await setUp(server)
  await ranks()
  const away = server.apps.map(({ platform }) => vi.spyOn(platform.sortedSets, 'find').mockRejectedValue(new Outage()))
  await judgeRun(server, run, 'AC')
  expect(await ranks()).toEqual(['1 bees 1', '2 ants 0'])
  await storeRun(server, contest, ants, 'A', 0, 'AC')
  expect(await ranks()).toEqual(['1 ants 1', '2 bees 1'])
  for (const spy of away) spy.mockRestore()
  expect(await ranks()).toEqual(['1 ants 1', '2 bees 1'])
})

test("a verdict reaches the sets though nobody works on the judge's queue", async () => {
  const server = await startTestServer({ TOKIBA_QUEUES: 'all,-judge' })
  const judge = judgeOf(server)
  const contest = await storeContest(server)
  const [, bees] = [await storeEntrant(server, contest, 'ants'), await storeEntrant(server, contest, 'bees')]
  await readBoard(server.guest, contest)
  await storeRun(server, contest, bees, 'A', 1, 'AC')
  await server.drain()
  const { key } = ladderOf(contest, await readRules(judge, contest, 'public'), '', false)
  expect((await judge.sortedSets.page(key, 0, 1)).rows[0].member).toContain(bees.id)
})

test('a contest of many slices is ranked whole, and forgets those who left it', async ({ server }) => {
  const { judge, contest, ants, run, ranks } = await setUp(server)
  const db = judge.db.primary
  const letters = (number) => number.toString().replace(/\d/g, (digit) => 'abcdefghij'[digit])
  const crowd = Array.from({ length: MAX_RETIRED_PLACES + FILED_AT_ONCE }, (_, index) =>
    newEntrantRow(judge, { contest_id: contest.id, name: `team ${letters((index * 7919) % 10_000)}` }),
  )
  const tries = Array.from({ length: 2 * RUNS_AT_ONCE + 1 }, (_, index) => ({
    ...{ ...run, id: judge.newId(), entrant_id: ants.id, submitted_at: run.submitted_at + (index >> 2) },
    verdict: index === 2 * RUNS_AT_ONCE ? 'AC' : 'WA',
  }))
  const inSlices = (rows) =>
    Array.from({ length: Math.ceil(rows.length / FILED_AT_ONCE) }, (_, n) =>
      rows.slice(n * FILED_AT_ONCE, (n + 1) * FILED_AT_ONCE),
    )
  const idsOf = (rows) => rows.map(({ id }) => id)
  await judgeRun(server, run, 'AC')
  await ranks()
  await withContestHeld(server, contest.id, async (tx) => {
    for (const rows of inSlices(crowd)) await tx.insertInto('contest_entrants').values(rows).execute()
    for (const rows of inSlices(tries)) await tx.insertInto('contest_runs').values(rows).execute()
    await entrantsChanged(judge, tx, contest.id, idsOf([ants, ...crowd]))
  })

  const expected = recompute(await readTables(db, contest.id), { view: 'public' })
  expect(expected[1]).toMatchObject({ name: 'ants', penalty: 1 + 20 * 2 * RUNS_AT_ONCE })
  expect(await readStandings(judge, await findContest(db, contest.id), 'public')).toEqual(expected)
  expect((await readBoard(server.guest, contest)).items).toEqual(expected.slice(0, 100))
  expect((await readBoard(server.guest, contest, { cursor: 2050 })).items).toEqual(expected.slice(2050))
  const matches = expected.filter(({ name }) => name.includes('jj'))
  expect((await readBoard(server.guest, contest, { q: 'jj' })).items).toEqual(matches.slice(0, 100))

  for (const ids of inSlices(idsOf(crowd))) {
    await withContestHeld(server, contest.id, async (tx) => {
      await tx.deleteFrom('contest_entrants').where('id', 'in', ids).execute()
      await entrantsChanged(judge, tx, contest.id, ids)
    })
  }
  expect(await countRetiredPlaces(db, contest.id)).toBe(0)
  expect(await ranks()).toEqual(['1 bees 1', '2 ants 1'])
})
