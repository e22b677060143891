import { expect } from 'vitest'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { BECAUSE, contestWithJury } from '../../../../../test/harness/contest-jury.ts'
import {
  judgeOf,
  judgeRun,
  MINUTE,
  storeContest,
  storeEntrant,
  storeRun,
} from '../../../../../test/harness/contests.ts'
import { countsOf } from '../../../../../test/harness/judge.ts'
import { test } from '../../../../../test/harness/server.ts'
import { Reveal } from '../../../../contracts/judge/contests/ceremony.ts'

/** It ends in a minute. Ash leads at the freeze, and Birch overtakes in it. */
async function closeRace(server, columns) {
  const ann = await server.signUp('ann', 'admin')
  const starts_at = server.clock.now() - 299 * MINUTE
  const medals = { gold_medals: 1, silver_medals: 1, bronze_medals: 0 }
  const freezes_at = starts_at + 240 * MINUTE
  const contest = await storeContest(server, ann, { starts_at, freezes_at, ...medals, ...columns })
  const ash = await storeEntrant(server, contest, 'Ash', { external_id: 't1', icpc_id: '9001' })
  const birch = await storeEntrant(server, contest, 'Birch', { external_id: 't2' })
  const cedar = await storeEntrant(server, contest, 'Cedar')
  await storeRun(server, contest, ash, 'A', 10, 'AC')
  await storeRun(server, contest, ash, 'B', 245, 'WA')
  await storeRun(server, contest, birch, 'A', 20, 'AC')
  const last = await storeRun(server, contest, birch, 'B', 250, 'AC')
  return { ann, contest, path: `/contests/${contest.id}`, ash, birch, cedar, last }
}

async function storeGroup(server, contest, name, entrants) {
  const judge = judgeOf(server)
  const id = judge.newId()
  await judge.db.transaction(async (tx) => {
    await tx.insertInto('contest_groups').values({ id, contest_id: contest.id, external_id: null, name }).execute()
    const members = entrants.map((entrant) => ({ group_id: id, entrant_id: entrant.id }))
    await tx.insertInto('contest_group_entrants').values(members).execute()
  })
  return id
}

const winnersOf = ({ body }) => body.awards.map(({ kind, winners }) => `${kind} ${winners.map(({ name }) => name)}`)

test('finalising waits for the end and for every verdict, keeps the freeze, and can be undone', async ({ server }) => {
  const { ann, contest, path, cedar } = await closeRace(server)
  const late = await storeRun(server, contest, cedar, 'A', 298)
  for (const deed of ['finalize', 'thaw'])
    expect((await ann.post(`${path}/${deed}`)).body.code).toBe('contest_not_ended')
  await server.clock.advance(MINUTE)
  expect((await ann.post(`${path}/finalize`)).body).toMatchObject({ code: 'contest_unsettled' })
  await judgeRun(server, late, 'JE')
  expect((await ann.get(`${path}/readiness`)).body).toMatchObject({ unjudged_runs: 0, judge_errors: 1 })
  expect((await ann.post(`${path}/finalize`)).body.detail).toContain('Judge errors: 1')
  await judgeRun(server, late, 'WA')

  const final = expectStatus(await ann.post(`${path}/finalize`), 200)
  expect(final).toMatchObject({ is_frozen: true, finalized_at: expect.any(String) })
  expect((await ann.post(`${path}/finalize`)).body.finalized_at).toBe(final.finalized_at)
  expect((await ann.patch(path, { penalty_minutes: 5 })).body.code).toBe('contest_finalized')
  expectStatus(await ann.post(`${path}/reopen`, { reason: ' ' }), 422)
  expect((await ann.post(`${path}/reopen`, { reason: 'An appeal' })).body.finalized_at).toBeNull()
  expectStatus(await ann.patch(path, { penalty_minutes: 5 }), 200)
  const log = (await ann.get('/admin/audit')).body.items.filter(({ action }) => /finalize|reopen/.test(action))
  expect(log).toMatchObject([
    { action: 'judge.contest-reopen', reason: 'An appeal' },
    { action: 'judge.contest-finalize' },
  ])
})

test('an open rejudge holds finalising up until it is discarded', async ({ server }) => {
  await server.stopJobs()
  const { admin, jude, contest, owls, jury, send } = await contestWithJury(server, { ends_at: server.clock.now() })
  const path = `/contests/${contest.id}`
  await send(owls, 10, 'AC')
  const rejudge = expectStatus(await jude.post(`${jury}/rejudges`, BECAUSE), 202)
  const readiness = expectStatus(await jude.get(`${path}/readiness`), 200)
  expect(readiness).toMatchObject({ unjudged_runs: 0, open_rejudges: 1, can_finalize: false })
  expect((await admin.post(`${path}/finalize`)).body.code).toBe('contest_unsettled')

  expectStatus(await jude.post(`${jury}/rejudges/${rejudge.id}/cancel`), 200)
  expectStatus(await admin.post(`${path}/finalize`), 200)
  expect((await jude.post(`${jury}/rejudges`, BECAUSE)).body.code).toBe('contest_finalized')
})

test('the thaw, and not finalising, lets the submissions count on the rest of the site', async ({ server }) => {
  const times = { freezes_at: server.clock.now() - 60 * MINUTE, ends_at: server.clock.now() }
  const { admin, problem, contest, owls, send } = await contestWithJury(server, times)
  await send(owls, 10, 'WA')
  await send(owls, 50, 'AC')
  async function countsAfter(deed) {
    expectStatus(await admin.post(`/contests/${contest.id}/${deed}`), 200)
    await server.drain()
    return countsOf(admin, problem)
  }
  expect(await countsAfter('finalize')).toEqual([0, 0])
  expect(await countsAfter('thaw')).toEqual([2, 1])
})

test('the jury plays the reveal with no thaw, and nobody else learns a result until the thaw', async ({ server }) => {
  const { ann, contest, path, ash, birch, cedar, last } = await closeRace(server)
  const rival = await server.signUp('ben')
  const east = await storeGroup(server, contest, 'East', [ash, cedar])
  expect((await ann.get(`${path}/reveal`)).body.code).toBe('contest_not_ended')
  expect((await rival.get(`${path}/awards`)).body.awards).toEqual([])
  await server.clock.advance(MINUTE)

  const names = { [ash.id]: 'Ash', [birch.id]: 'Birch', [cedar.id]: 'Cedar' }
  const told = ({ steps }) =>
    steps.map((step) => `${names[step.entrant_id]} ${step.awards?.map(({ kind }) => kind) ?? step.position ?? 'stays'}`)
  const reveal = expectStatus(await ann.get(`${path}/reveal`), 200)
  expect(Reveal.parse(reveal)).toEqual(reveal)
  expect(reveal.rows.map(({ name, solved }) => `${name} ${solved}`)).toEqual(['Ash 1', 'Birch 1', 'Cedar 0'])
  expect(told(reveal)).toEqual([
    ...['Cedar stays', 'Birch 0', 'Ash 1', 'Ash silver,first_solve,group_winner', 'Ash stays'],
    ...['Birch winner,gold,first_solve', 'Birch stays'],
  ])
  expect(told((await ann.get(`${path}/reveal?group_id=${east}`)).body)).toContain('Ash first_solve,group_winner')
  expectStatus(await rival.get(`${path}/reveal`), 403)

  expect(winnersOf(await ann.get(`${path}/awards?view=jury`))).toContain('gold Birch')
  const frozen = await rival.get(`${path}/awards`)
  expect(winnersOf(frozen)).toContain('gold Ash')
  await judgeRun(server, last, 'WA')
  expect((await rival.get(`${path}/awards`)).body).toEqual(frozen.body)
  expect(winnersOf(await ann.get(`${path}/awards?view=jury`))).toContain('gold Ash')
  expect((await ann.get(`${path}/reveal`)).body.digest).not.toBe(reveal.digest)
  await judgeRun(server, last, 'AC')

  expect((await ann.post(`${path}/thaw`)).body).toMatchObject({ is_frozen: false })
  expect((await rival.get(`${path}/scoreboard`)).body.items[0]).toMatchObject({ name: 'Birch', solved: 2 })
  expect(winnersOf(await rival.get(`${path}/awards`))).toContain('gold Birch')
  expect((await rival.get(`${path}/reveal`)).body).toEqual(reveal)
})

test("results.tsv has the ICPC's fields and ids, and a name cannot break a line", async ({ server }) => {
  const { ann, contest, path, ash, cedar } = await closeRace(server)
  await storeGroup(server, contest, '=East\tside\n2', [ash, cedar])
  await storeRun(server, contest, await storeEntrant(server, contest, 'Guest', { is_official: 0 }), 'A', 1, 'AC')
  expect((await ann.get(`${path}/results.tsv`)).body.split('\n')).toEqual([
    'results\t1',
    't2\t1\tGold Medal\t2\t270\t250\t',
    "9001\t2\tSilver Medal\t1\t10\t10\t'=East side 2",
    `${cedar.id}\t\tHonorable\t0\t0\t0\t`,
    '',
  ])
  const olympiad = await storeContest(server, ann, { rules: 'ioi' })
  expect((await ann.get(`/contests/${olympiad.id}/results.tsv`)).body.code).toBe('results_need_icpc')
})
