import fc from 'fast-check'
import { expect } from 'vitest'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { BECAUSE, contestWithJury } from '../../../../../test/harness/contest-jury.ts'
import { judgeOf, MINUTE, storeEntrant } from '../../../../../test/harness/contests.ts'
import { changeAnswer, finishWith, storeJudged, waitingJudgings } from '../../../../../test/harness/judge.ts'
import { SCORED_DOUBLING } from '../../../../../test/harness/jury.ts'
import { needs } from '../../../../../test/harness/needs.ts'
import { test } from '../../../../../test/harness/server.ts'
import { queueNextSlice, SEARCHED_AT_ONCE, SLICE_SIZE } from '../../rejudging/slices.ts'
import { rankRows } from '../../scoring/index.ts'
import { APPLIED_AT_ONCE, applyNextSlice } from './decide-rejudge.ts'
import { compareStandings } from './rank-changes.ts'
import { countOpenRejudges } from './rejudge-store.ts'
import { queueNextRuns } from './start-rejudge.ts'

/** No job runs, so each test says when a judging ends, and how. */
async function setUp(server, options) {
  await server.stopJobs()
  const given = await contestWithJury(server, options)
  const { jude, jury, contest } = given
  return {
    ...given,
    start: async (filter) => expectStatus(await jude.post(`${jury}/rejudges`, { ...filter, ...BECAUSE }), 202),
    decide: async ({ id }, verb) => (await jude.post(`${jury}/rejudges/${id}/${verb}`)).body,
    isOpen: async () => (await countOpenRejudges(judgeOf(server).db.primary, contest.id)) > 0,
    async finish(run, verdict, grading) {
      const judging = (await waitingJudgings(server)).find(({ submission_id }) => submission_id === run.id)
      await finishWith(server, judging, verdict, grading)
    },
  }
}

const sidesOf = ({ items }, side) =>
  items.map((item) => [item.entrant.name, item[side].rank, item[side].score, item[side].penalty])

test('an entrant notices nothing of a rejudge on mended tests until it is applied', async ({ server, skip }) => {
  needs(skip, 'gcc')
  const { admin, jude, ann, problem, contest, owls, jury, send, read, board } = await contestWithJury(server)
  const run = await send(owls, 5, 'AC')
  await changeAnswer(admin, problem)
  await server.drain()
  const paths = [`/submissions/${run.id}`, `/contests/${contest.id}/my-runs`, `/contests/${contest.id}/scoreboard`]
  const seen = () => Promise.all(paths.map(async (path) => expectStatus(await ann.get(path), 200)))
  const before = await seen()
  const stream = await ann.live(`submission:${run.id}`, `contest:${contest.id}`, `contest-entrant:${owls.id}`)

  const { id } = expectStatus(await jude.post(`${jury}/rejudges`, BECAUSE), 202)
  expect(await seen()).toEqual(before)
  await server.drain()
  expect(await read(`/rejudges/${id}`)).toMatchObject({ status: 'ready', changes: [{ before: 'AC', after: 'WA' }] })
  expect(await read(`/runs/${run.id}?judging=2`)).toMatchObject({
    ...{ verdict: 'AC', submission: { verdict: 'WA', problem_version: 2, tests: [{ verdict: 'WA' }] } },
    judgings: [{ is_held: true, rejudge_id: id }, { is_current: true }],
  })
  expect(await seen()).toEqual(before)
  expect(stream.events.filter(({ data }) => data)).toEqual([])

  expect((await jude.post(`${jury}/rejudges/${id}/apply`)).body.status).toBe('applied')
  await expect.poll(() => stream.events.map(({ data }) => data?.verdict)).toContain('WA')
  expect((await seen())[0]).toMatchObject({ verdict: 'WA', judgings: { length: 2 } })
  expect(await board()).toContainEqual(['Owls', 1, 0, 0])
})

test('the effect that is shown is the one that follows, whatever was overridden, ignored or failed', async ({
  server,
}) => {
  const { admin, jude, contest, owls, bats, cats, jury, ...rest } = await setUp(server, {
    freezes_at: server.clock.now() - 20 * MINUTE,
  })
  const { send, read, board, start, decide, finish, isOpen } = rest
  const guests = await storeEntrant(server, contest, 'Guests', { is_official: 0 })
  const runs = {
    ...{ falls: await send(owls, 10, 'AC'), ignored: await send(owls, 12, 'WA'), rises: await send(bats, 90, 'WA') },
    ...{ fails: await send(cats, 40, 'AC'), ruled: await send(cats, 2, 'WA'), unofficial: await send(guests, 1, 'WA') },
  }
  const kept = await send(bats, 3, 'WA')
  await jude.put(`${jury}/runs/${kept.id}/verdict`, { verdict: 'CE', ...BECAUSE })
  await jude.post(`${jury}/runs/${runs.ignored.id}/ignore`, BECAUSE)
  expect(await read('/rejudges/count')).toEqual({ count: 6, overridden_count: 1 })

  const rejudge = await start({})
  expect((await decide(rejudge, 'apply')).code).toBe('rejudge_not_ready')
  await jude.put(`${jury}/runs/${runs.ruled.id}/verdict`, { verdict: 'RE', ...BECAUSE })
  for (const [name, run] of Object.entries(runs)) await finish(run, { falls: 'TLE', fails: 'JE' }[name] ?? 'AC')
  const { items } = await read(`/rejudges/${rejudge.id}/runs?outcome=changed`)
  expect(items.filter((item) => item.is_superseded).map(({ run }) => run.id)).toEqual([runs.ruled.id])
  const effect = await read(`/rejudges/${rejudge.id}/effect`)
  expect(effect).toMatchObject({ total_count: 4, rescored_count: 3 })
  expect(await board()).toEqual(expect.arrayContaining(sidesOf(effect, 'before')))
  expect((await read(`/rejudges/${rejudge.id}/effect?limit=3&cursor=3`)).items).toEqual(effect.items.slice(3))

  expect(await decide(rejudge, 'apply')).toMatchObject({
    status: 'applying',
    applied_count: APPLIED_AT_ONCE,
    failed_count: 1,
  })
  expect([(await decide(rejudge, 'cancel')).code, await isOpen()]).toEqual(['rejudge_closed', true])
  const slice = { rejudgeId: rejudge.id, afterId: Object.values(runs)[APPLIED_AT_ONCE - 1].id }
  await Promise.all([slice, slice].map((each) => applyNextSlice(judgeOf(server), each)))
  expect([(await decide(rejudge, 'apply')).status, await isOpen()]).toEqual(['applied', false])
  const expected = [
    ['Guests', null, 1, 1],
    ['Cats', 1, 1, 60],
    ['Bats', 2, 1, 90],
    ['Owls', 3, 0, 0],
  ]
  expect([sidesOf(effect, 'after'), await board()]).toEqual([expected, expected])
  expect(await board('public')).toContainEqual(['Bats', 2, 0, 0])

  const again = await start({ run_id: kept.id, includes_overridden: true })
  await finish(kept, 'AC')
  await decide(again, 'apply')
  expect(await read(`/runs/${kept.id}`)).toMatchObject({ verdict: 'AC', is_overridden: false })
  const actions = (await admin.get('/admin/audit')).body.items.map(({ action }) => action)
  expect(actions.filter((action) => action === 'judge.contest-apply-rejudge')).toHaveLength(2)
})

test('the same score from another subtask moves the best of subtasks, and the effect says so', async ({ server }) => {
  const files = { ...SCORED_DOUBLING, 'data/secret/hard/test_group.yaml': 'max_score: 30\n' }
  const { owls, send, read, board, start, decide, finish } = await setUp(server, {
    files,
    rules: 'ioi',
    ioi_scoring: 'best_subtask',
  })
  const only = (name) => ({
    score: 30,
    groups: [{ name: `secret/${name}`, depth: 1, verdict: 'AC', score: 30, maxScore: 30 }],
  })
  await send(owls, 1, 'WA', only('easy'))
  const run = await send(owls, 2, 'WA', only('easy'))
  const rejudge = await start({ run_id: run.id })
  await finish(run, 'WA', only('hard'))
  const [before] = await board()
  expect((await read(`/rejudges/${rejudge.id}/runs`)).items).toMatchObject([
    { score_before: before[2], score: before[2] },
  ])
  const effect = await read(`/rejudges/${rejudge.id}/effect`)
  await decide(rejudge, 'apply')
  const doubled = ['Owls', 1, 2 * before[2], 0]
  expect([sidesOf(effect, 'after'), (await board())[0]]).toEqual([[doubled], doubled])
})

test("slices may repeat, a cancelled rejudge changes nothing, and the site's own leaves contests alone", async ({
  server,
}) => {
  const { admin, jude, ann, problem, owls, jury, send, read, start, decide, finish, isOpen } = await setUp(server)
  const runs = []
  for (let minute = 0; minute < SLICE_SIZE + 2; minute++) runs.push(await send(owls, minute, 'WA'))
  await storeJudged(server, ann, problem, 'WA')
  expect((await admin.get('/rejudges/count')).body).toEqual({ count: 1 })
  expect((await admin.post('/rejudges', { submission_id: runs[0].id })).body.code).toBe('rejudge_belongs_to_jury')
  expect((await jude.post(`${jury}/rejudges`, { problem: 'A', ...BECAUSE })).status).toBe(422)
  expect((await jude.post(`${jury}/rejudges`, { verdict: 'AC', ...BECAUSE })).body.errors).toMatchObject([
    { field: 'verdict', code: 'nothing_to_rejudge' },
  ])

  const rejudge = await start({ verdict: 'WA', entrant_id: owls.id })
  await send(owls, 99, 'WA')
  const slice = { rejudgeId: rejudge.id, afterId: runs[2].id }
  await Promise.all([slice, slice].map((each) => queueNextRuns(judgeOf(server), each)))
  expect((await waitingJudgings(server)).map((each) => each.submission_id)).toEqual(runs.map(({ id }) => id))
  expect([(await admin.get('/rejudges')).body.items, (await admin.get(`/rejudges/${rejudge.id}`)).status]).toEqual([
    [],
    404,
  ])

  await finish(runs[0], 'AC')
  expect(await decide(rejudge, 'cancel')).toMatchObject({
    status: 'cancelled',
    judged_count: 1,
    decided_by: { id: jude.id },
  })
  expect([(await decide(rejudge, 'apply')).code, await isOpen()]).toEqual(['rejudge_closed', false])
  expect([await waitingJudgings(server), (await read('/runs?verdict=AC')).items]).toEqual([[], []])
  expect((await read('/rejudges')).items).toMatchObject([{ id: rejudge.id, entrant: { name: 'Owls' }, verdict: 'WA' }])
})

test("the site's rejudge finds a practice submission behind any number of a contest's", async ({ server }) => {
  const { admin, ann, problem, owls, send } = await setUp(server)
  const { db, newId } = judgeOf(server)
  await send(owls, 1, 'WA')
  const model = await db.primary.selectFrom('submissions').selectAll().executeTakeFirst()
  const filler = Array.from({ length: SEARCHED_AT_ONCE }, () => ({ ...model, id: newId() }))
  await db.transaction((tx) => tx.insertInto('submissions').values(filler).execute())
  const practice = await storeJudged(server, ann, problem, 'WA')
  const rejudge = expectStatus(await admin.post('/rejudges', {}), 202)
  expect(rejudge).toMatchObject({ status: 'running', total_count: 1 })
  await queueNextSlice(judgeOf(server), { rejudgeId: rejudge.id, afterId: filler.at(-2).id })
  expect(await waitingJudgings(server)).toMatchObject([{ submission_id: practice.id }])
})

test("the ranks of an effect are those that the scoreboard's rules give", async () => {
  const totals = fc.record({
    score: fc.nat(2),
    penalty: fc.nat(2),
    last_solved_minute: fc.nat(1),
    solved: fc.constant(1),
  })
  const entrant = fc.record({ before: totals, after: fc.option(totals, { freq: 2 }), is_official: fc.boolean() })
  const property = fc.asyncProperty(fc.constantFrom('icpc', 'ioi'), fc.array(entrant), async (kind, entrants) => {
    const rowsOf = (side) =>
      entrants.map((each, n) => ({ ...(each[side] ?? each.before), ...each, id: `${n}`, name: `${n}` }))
    const rescorings = new Map(rowsOf('before').flatMap((row) => (row.after ? [[row.id, row]] : [])))
    const changes = await compareStandings({ kind }, rowsOf('before'), rescorings)
    const before = new Map(rankRows({ kind }, rowsOf('before')).map(({ id, rank }) => [id, rank]))
    for (const { id, rank } of rankRows({ kind }, rowsOf('after'))) {
      const change = changes.find((each) => each.entrant.id === id)
      expect([change?.before.rank ?? rank, change?.after.rank ?? rank]).toEqual([before.get(id), rank])
    }
  })
  await fc.assert(property)
})
