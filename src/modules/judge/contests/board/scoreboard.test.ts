import { expect, onTestFinished, vi } from 'vitest'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { judgeRun, MINUTE, storeContest, storeEntrant, storeRun } from '../../../../../test/harness/contests.ts'
import { changeContest, changeEntrant, readBoard, storeGroup } from '../../../../../test/harness/scoreboard.ts'
import { test } from '../../../../../test/harness/server.ts'

const lines = ({ items }) => items.map(({ rank, name, solved, penalty }) => `${rank} ${name} ${solved} ${penalty}`)
const firstsIn = ({ items }) => items.filter(({ cells }) => cells.some((cell) => cell.is_first)).map(({ name }) => name)

test('a row names its profile only if it is one person under their own name, and not to guests', async ({ server }) => {
  const contest = await storeContest(server)
  const [ann, ben, cat, dan] = await Promise.all(['ann', 'ben', 'cat', 'dan'].map((name) => server.signUp(name)))
  const alone = await storeEntrant(server, contest, 'ann', { members: [ann] })
  await storeEntrant(server, contest, 'Masked', { members: [ben] })
  await storeEntrant(server, contest, 'cat', { members: [cat, dan] })

  expect((await readBoard(ben, contest)).usernames).toEqual({ [alone.id]: 'ann' })
  expect((await readBoard(server.guest, contest)).usernames).toEqual({})
  await changeEntrant(server, alone, { name: 'Nobody' })
  expect((await readBoard(ben, contest)).usernames).toEqual({})
})

test('ranks skip unofficial entrants, and hold in pages, groups, searches and the pinned row', async ({ server }) => {
  const ann = await server.signUp('ann')
  const contest = await storeContest(server)
  const [east, west] = [await storeGroup(server, contest, 'East'), await storeGroup(server, contest, 'West')]
  const teams = [
    ['Guests', 1, { is_official: 0 }, [east]],
    ['Ghosts', 2, { is_hidden: 1 }, [east]],
    ['Team 10', 5, {}, [west]],
    ['team 9', 5.9, {}, [east]],
    ['ソート', 30, { members: [ann] }, [east, west]],
  ]
  for (const [name, minute, columns, groups] of teams) {
    const entrant = await storeEntrant(server, contest, name, columns)
    await changeEntrant(server, entrant, { groups })
    await storeRun(server, contest, entrant, 'A', minute, 'AC')
  }
  await storeEntrant(server, contest, 'Idle')
  const read = (query) => readBoard(ann, contest, query)

  const whole = await read()
  expect(lines(whole)).toEqual(['null Guests 1 1', '1 Team 10 1 5', '1 team 9 1 5', '3 ソート 1 30', '4 Idle 0 0'])
  expect(firstsIn(whole)).toEqual(['Team 10'])
  expect(whole).toMatchObject({ total_count: 5, next_cursor: null, is_frozen: false, groups: [east, west] })

  const first = await read({ limit: 2 })
  const second = await read({ limit: 3, cursor: first.next_cursor })
  expect([...first.items, ...second.items]).toEqual(whole.items)
  expect([first.me, second.next_cursor]).toEqual([whole.items[3], null])
  expect((await read({ cursor: 99 })).items).toEqual([])

  expect(lines(await read({ group_id: east.id }))).toEqual(['null Guests 1 1', '1 team 9 1 5', '2 ソート 1 30'])
  expect((await read({ group_id: west.id })).me.rank).toBe(2)
  expect(lines(await read({ q: 'ｿｰﾄ' }))).toEqual(['3 ソート 1 30'])
  expect(await read({ q: 'TEAM', limit: 1, cursor: 1 })).toMatchObject({ total_count: 2, items: [whole.items[2]] })
  expect(await read({ q: 'ghost' })).toMatchObject({ total_count: 0, items: [] })

  const foreign = await storeGroup(server, await storeContest(server), 'Elsewhere')
  const refusalOf = async (query) => (await ann.get(`/contests/${contest.id}/scoreboard?${query}`)).body
  expect((await refusalOf(`group_id=${foreign.id}`)).code).toBe('contest_group_not_found')
  expect((await refusalOf('cursor=-1')).errors).toMatchObject([{ field: 'cursor' }])
})

test('a first solve waits for an earlier run of a rival, and follows rejudges and disqualification', async ({
  server,
}) => {
  const contest = await storeContest(server)
  const [early, late] = [await storeEntrant(server, contest, 'Early'), await storeEntrant(server, contest, 'Late')]
  const firsts = async () => firstsIn(await readBoard(server.guest, contest))
  const own = await storeRun(server, contest, late, 'A', 1)
  await storeRun(server, contest, late, 'A', 3, 'AC')
  expect(await firsts()).toEqual(['Late'])
  await judgeRun(server, own, 'WA')
  const slow = await storeRun(server, contest, early, 'A', 2)
  expect(await firsts()).toEqual([])
  for (const [verdict, names] of [
    ['JE', []],
    ['WA', ['Late']],
    ['AC', ['Early']],
  ]) {
    await judgeRun(server, slow, verdict)
    expect(await firsts(), verdict).toEqual(names)
  }
  await changeEntrant(server, early, { disqualified_at: 1 })
  expect(await firsts()).toEqual(['Late'])
})

test('a frozen verdict changes no public answer and sends no public hint, until the thaw', async ({ server }) => {
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  const starts_at = server.clock.now() - 250 * MINUTE
  const contest = await storeContest(server, root, { starts_at, freezes_at: starts_at + 240 * MINUTE })
  const owls = await storeEntrant(server, contest, 'Owls', { members: [ann] })
  const ghosts = await storeEntrant(server, contest, 'Ghosts', { is_hidden: 1 })
  const before = await storeRun(server, contest, owls, 'A', 239.99)
  const frozen = [await storeRun(server, contest, owls, 'B', 240), await storeRun(server, contest, owls, 'B', 241)]
  const answers = async () => [
    await readBoard(ann, contest),
    (await ann.get(`/contests/${contest.id}/scoreboard.csv`)).body,
  ]
  const unjudged = await answers()
  const [rival, jury] = [await ann.live(`contest:${contest.id}`), await root.live(`contest-jury:${contest.id}`)]
  const hints = ({ events }, kind) => events.filter((event) => JSON.stringify(event).includes(`"${kind}"`)).length

  for (const verdict of ['CE', 'WA', 'AC']) {
    await judgeRun(server, frozen[0], verdict)
    expect(await answers(), verdict).toEqual(unjudged)
  }
  await storeRun(server, contest, ghosts, 'A', 1, 'AC')
  await judgeRun(server, before, 'AC')
  expect(await readBoard(ann, contest)).toMatchObject({
    is_frozen: true,
    me: { solved: 1, cells: [{}, { pending: 2 }] },
  })
  expect(await readBoard(root, contest, { view: 'jury' })).toMatchObject({ is_frozen: false, items: [{ solved: 2 }] })
  await expect.poll(() => hints(jury, 'scoreboard')).toBe(3)

  await changeContest(server, contest, { thawed_at: server.clock.now() })
  await expect.poll(() => hints(rival, 'contest')).toBe(1)
  // One for the run from before the freeze, and one for the thaw.
  expect(hints(rival, 'scoreboard')).toBe(2)
  expect(await readBoard(ann, contest)).toMatchObject({ is_frozen: false, me: { solved: 2, penalty: 479 } })
  await Promise.all([rival.close(), jury.close()])
})

test('no problem is named before the start, and the export is a spreadsheet of the same rows', async ({ server }) => {
  const root = await server.signUp('root', 'admin')
  const contest = await storeContest(server, root, { starts_at: server.clock.now() + MINUTE })
  const entrant = await storeEntrant(server, contest, '=1+1, "Ltd"')
  const csvOf = async ({ id }) =>
    expectStatus(await server.guest.get(`/contests/${id}/scoreboard.csv`), 200).split('\r\n')
  const heading = 'rank,name,organisation,groups,is_official,solved,score'
  expect((await readBoard(root, contest)).problems).toEqual([])
  expect((await readBoard(root, contest, { view: 'jury' })).problems).toHaveLength(2)
  expect((await csvOf(contest))[0]).toBe(`${heading},penalty,last_solved_minute`)

  server.clock.advance(2 * MINUTE)
  await changeEntrant(server, entrant, { groups: [await storeGroup(server, contest, 'East')] })
  await storeRun(server, contest, entrant, 'B', 0, 'WA')
  await storeRun(server, contest, entrant, 'B', 1, 'AC')
  expect(await csvOf(contest)).toEqual([
    `${heading},penalty,last_solved_minute,A_solved_minute,A_tries,A_pending,B_solved_minute,B_tries,B_pending`,
    `1,"'=1+1, ""Ltd""",,East,true,1,1,21,1,,,,1,2,0`,
    '',
  ])

  const ioi = await storeContest(server, root, { rules: 'ioi', problems: 1 })
  await storeRun(server, ioi, await storeEntrant(server, ioi, 'Ann'), 'A', 0, 'WA', { share: 0.375 })
  expect(await csvOf(ioi)).toEqual([`${heading},A_score,A_tries,A_pending`, '1,Ann,,,true,0,37.5,37.5,1,0', ''])
})

test('a verdict moves one row, and rebuilds nothing', async ({ server }) => {
  const contest = await storeContest(server)
  const entrants = []
  for (const name of ['Ants', 'Bees', 'Cats']) entrants.push(await storeEntrant(server, contest, name))
  const run = await storeRun(server, contest, entrants[2], 'A', 1)
  await server.drain()
  await readBoard(server.guest, contest)
  const spies = (method) => server.apps.map(({ platform }) => vi.spyOn(platform.sortedSets, method))
  const [puts, rebuilds] = [spies('put'), spies('rebuild')]
  onTestFinished(() => vi.restoreAllMocks())
  const moved = () =>
    puts.flatMap((put) => put.mock.calls).flatMap(([, changes]) => changes.filter(({ score }) => score < 0))

  await judgeRun(server, run, 'AC')
  await server.drain()
  expect(moved()).toEqual([expect.objectContaining({ member: expect.stringContaining(entrants[2].id) })])
  expect(lines(await readBoard(server.guest, contest))).toEqual(['1 Cats 1 1', '2 Ants 0 0', '2 Bees 0 0'])
  expect([moved().length, rebuilds.flatMap((rebuild) => rebuild.mock.calls)]).toEqual([1, []])
})
