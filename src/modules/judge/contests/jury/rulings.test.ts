import { expect } from 'vitest'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { BECAUSE, contestWithJury } from '../../../../../test/harness/contest-jury.ts'
import { judgeOf, MINUTE, storeContest, storeEntrant, storeRun } from '../../../../../test/harness/contests.ts'
import { finishWith } from '../../../../../test/harness/judge.ts'
import { test } from '../../../../../test/harness/server.ts'
import { updateContest } from '../store.ts'
import { SEARCHED_AT_ONCE } from './run-store.ts'

const change = (server, contest, columns) =>
  judgeOf(server).db.transaction((tx) => updateContest(tx, contest.id, columns))

test("the jury's list is filtered and paged, shows frozen verdicts, and finds a run however far back", async ({
  server,
}) => {
  const { admin, jude, contest, owls, bats, cats, jury, send, read } = await contestWithJury(server)
  await change(server, contest, { freezes_at: contest.starts_at + 60 * MINUTE })
  const [frozen, first] = [await send(owls, 70, 'AC'), await send(bats, 1, 'TLE', { language: 'python' })]
  const [failed, waiting] = [await send(bats, 50, 'JE'), await send(owls, 50)]
  const idsOf = async (query) => (await read(`/runs?${query}`)).items.map(({ id }) => id)
  const page = await read('/runs?limit=2')
  expect(page).toMatchObject({ waiting_count: 1, failed_count: 1, problems: [{ label: 'A' }] })
  expect(page.items).toMatchObject([
    { id: frozen.id, verdict: 'AC', is_frozen: true, contest_time_ms: 70 * MINUTE, entrant: { name: 'Owls' } },
    { id: waiting.id, verdict: null, status: 'queued', is_frozen: false },
  ])
  expect(await idsOf(`cursor=${page.next_cursor}`)).toEqual([failed.id, first.id])
  expect(await idsOf('state=frozen')).toEqual([frozen.id])
  expect(await idsOf('state=waiting')).toEqual([waiting.id])
  expect(await idsOf(`entrant_id=${bats.id}&verdict=JE&problem_id=${contest.problems[0].id}`)).toEqual([failed.id])

  const { judgingId, ...model } = waiting
  const filler = Array.from({ length: SEARCHED_AT_ONCE }, () => ({
    ...{ ...model, id: judgeOf(server).newId(), entrant_id: cats.id, submission_id: null, verdict: 'WA' },
    submitted_at: contest.starts_at + 30 * MINUTE,
  }))
  await judgeOf(server).db.transaction((tx) => tx.insertInto('contest_runs').values(filler).execute())
  expect(await idsOf('language=python')).toEqual([first.id])
  const acrossTheEdge = [...filler.slice(0, 9).toReversed(), first].map(({ id }) => id)
  expect(await idsOf(`cursor=${filler[9].id}`)).toEqual(acrossTheEdge)

  const other = await storeContest(server, admin)
  const stranger = await storeEntrant(server, other, 'Elks')
  const foreign = await storeRun(server, other, stranger, 'A', 0, 'AC')
  for (const [field, value] of [
    ['entrant_id', stranger.id],
    ['problem_id', other.problems[0].id],
    ['cursor', foreign.id],
  ]) {
    expect((await jude.get(`${jury}/runs?${field}=${value}`)).body.errors).toMatchObject([{ field }])
  }
  expect((await jude.get(`${jury}/runs/${foreign.id}`)).body.code).toBe('contest_run_not_found')
  expect((await jude.post(`${jury}/runs/${foreign.id}/ignore`, BECAUSE)).status).toBe(404)
  expect((await jude.post(`${jury}/rejudges`, { run_id: foreign.id, ...BECAUSE })).status).toBe(404)
})

test('an override outlasts a late verdict, can be taken back, and is on the audit log once', async ({ server }) => {
  const { admin, jude, ann, contest, owls, jury, send, read, board } = await contestWithJury(server)
  const [wrong, late] = [await send(owls, 5, 'WA'), await send(owls, 30)]
  const override = { verdict: 'AC', ...BECAUSE }
  const put = (run, body) => jude.put(`${jury}/runs/${run.id}/verdict`, body)
  const post = (run, verb) => jude.post(`${jury}/runs/${run.id}/${verb}`, BECAUSE)
  await Promise.all([put(late, override), put(late, override)])
  await finishWith(server, late, 'TLE')
  expect(await read(`/runs/${late.id}`)).toMatchObject({
    ...{
      verdict: 'AC',
      is_overridden: true,
      shown_judging: 1,
      submission: { verdict: 'TLE', source: expect.any(String) },
    },
    judgings: [{ is_by_jury: true, is_current: true }, { verdict: 'TLE' }],
    rulings: [{ kind: 'override', verdict_before: null, verdict: 'AC', ruled_by: { username: 'jude' }, ...BECAUSE }],
  })
  const own = (await ann.get(`/submissions/${late.id}`)).body
  expect([own.verdict, JSON.stringify(own).includes(BECAUSE.reason)]).toEqual(['AC', false])
  expect((await board())[0]).toEqual(['Owls', 1, 1, 50])

  await post(wrong, 'ignore')
  await post(wrong, 'ignore')
  expect((await board())[0]).toEqual(['Owls', 1, 1, 30])
  expect((await read('/runs?state=ignored')).items).toMatchObject([{ id: wrong.id }])
  await post(wrong, 'count')
  expect((await board())[0]).toEqual(['Owls', 1, 1, 50])

  await put(late, { ...override, verdict: 'PE' })
  expect((await post(late, 'restore')).body).toMatchObject({ verdict: 'TLE', is_overridden: false })
  expect((await ann.get(`/submissions/${late.id}`)).body.judgings).toMatchObject([{ verdict: 'TLE' }])
  expect((await post(late, 'restore')).body.code).toBe('run_not_overridden')
  for (const [field, value] of [
    ['verdict', 'JE'],
    ['score', 1],
    ['reason', ' '],
  ]) {
    expect((await put(late, { ...override, [field]: value })).body.errors).toMatchObject([{ field }])
  }

  await change(server, contest, { finalized_at: server.clock.now() })
  const refused = [await put(late, override), await post(late, 'ignore'), await jude.post(`${jury}/rejudges`, BECAUSE)]
  expect(refused.map(({ body }) => body.code)).toEqual(Array(3).fill('contest_finalized'))
  expect(await read(`/runs/${late.id}`)).toMatchObject({ verdict: 'TLE', is_ignored: false, judgings: { length: 3 } })
  const log = (await admin.get('/admin/audit')).body.items.toReversed()
  const deeds = ['override', 'ignore-run', 'count-run', 'override', 'restore-verdict']
  expect(log).toMatchObject(
    deeds.map((deed) => ({ action: `judge.contest-${deed}`, actor: { id: jude.id }, ...BECAUSE })),
  )
  expect(log[3].subject).toBe(`Cup · Owls · A · AC → PE · ${late.id}`)
})

test('under IOI rules the jury gives points, also to an imported run, which gets its own back', async ({ server }) => {
  const { jude, contest, owls, bats, jury, send, board } = await contestWithJury(server, { rules: 'ioi' })
  const sent = await send(owls, 5, 'WA')
  const imported = await storeRun(server, contest, bats, 'A', 6, 'WA', { share: 0.4, subtasks: { easy: 0.4 } })
  const put = (run, score) => jude.put(`${jury}/runs/${run.id}/verdict`, { verdict: 'WA', score, ...BECAUSE })
  expect((await put(sent, 100.5)).body.errors).toMatchObject([{ field: 'score', limit: 100 }])
  expect(expectStatus(await put(sent, 57.35), 200)).toMatchObject({ score: 57.35, rulings: [{ score_before: 0 }] })
  await put(imported, 10)
  expect(expectStatus(await put(imported, 70), 200)).toMatchObject({ is_imported: true, submission: null })
  expect(await board()).toEqual([
    ['Bats', 1, 70, 0],
    ['Owls', 2, 57.35, 0],
    ['Cats', 3, 0, 0],
  ])
  await jude.post(`${jury}/runs/${imported.id}/restore`, BECAUSE)
  expect((await board())[1]).toEqual(['Bats', 2, 40, 0])
  expect((await jude.post(`${jury}/rejudges`, { run_id: imported.id, ...BECAUSE })).status).toBe(422)
})
