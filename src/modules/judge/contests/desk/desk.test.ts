import { expect } from 'vitest'
import { expectStatus } from '../../../../../test/harness/client.ts'
import {
  judgeOf,
  judgeRun,
  MINUTE,
  storeContest,
  storeEntrant,
  storeRun,
  storeStaff,
} from '../../../../../test/harness/contests.ts'
import { test } from '../../../../../test/harness/server.ts'
import { inSlices } from '../entrants/bulk-store.ts'

const faultOf = ({ body }) => body.errors?.[0].code ?? body.code

async function arrange(server, columns) {
  const olga = await server.signUp('olga', 'setter')
  const [ann, amy, ben] = await Promise.all(['ann', 'amy', 'ben'].map((name) => server.signUp(name)))
  const contest = await storeContest(server, olga, { entry: 'registration', ...columns })
  const owls = await storeEntrant(server, contest, 'Owls', { members: [ann, amy] })
  const larks = await storeEntrant(server, contest, 'Larks', { members: [ben] })
  const base = `/contests/${contest.id}`
  const path = `${base}/clarifications`
  return {
    ...{ olga, ann, amy, ben, contest, owls, larks, base, path },
    read: async (person, query = '') => expectStatus(await person.get(`${path}?${query}`), 200).items,
    summary: async (person) => expectStatus(await person.get(`${path}/summary`), 200),
  }
}

test('a question stays between a team and the jury, and an answer to all does not name who asked', async ({
  server,
}) => {
  const { olga, ann, amy, ben, contest, larks, base, path, read, summary } = await arrange(server)
  const rival = await ben.live(`contest:${contest.id}`, `contest-entrant:${larks.id}`)
  const problem_id = contest.problems[0].id
  const question = expectStatus(await ann.post(path, { problem_id, text: 'We Owls use a trie. Is 0 allowed?' }), 201)
  const answers = `${path}/${question.id}/answers`
  expect(await read(amy, 'show=unanswered')).toMatchObject([{ id: question.id, problem: { label: 'A' } }])
  expect([await read(ben, 'show=unanswered'), (await summary(olga)).unanswered_count]).toEqual([[], 1])

  const race = await Promise.all([1, 2].map(() => olga.post(answers, { text: 'Yes.' })))
  expect(race.map((reply) => faultOf(reply) ?? 'sent').toSorted()).toEqual(['clarification_answered', 'sent'])
  expect(await summary(amy)).toMatchObject({
    unread_count: 1,
    unanswered_count: 0,
    newest_unread: { text: 'Yes.', is_public: false, author: null },
  })
  expect([await read(ben), (await summary(ben)).unread_count]).toEqual([[], 0])
  expect((await amy.get('/notifications')).body.items).toMatchObject([{ kind: 'judge.contest-message' }])

  const toAll = { text: 'It is.', is_public: true, is_follow_up: true, question_text: 'Is 0 allowed?' }
  const shared = expectStatus(await olga.post(answers, toAll), 201)
  expect(shared).toMatchObject({ entrant: { name: 'Owls' }, author: { username: 'olga' } })
  expect(await read(ben)).toMatchObject([
    { kind: 'answer', question: { id: null, text: 'Is 0 allowed?' }, entrant: null, is_unread: true },
  ])
  await expect.poll(() => rival.events).toEqual([{ topic: `contest:${contest.id}`, data: { kind: 'clarifications' } }])
  await rival.close()
  expect(await read(server.guest)).toEqual([])

  const [older] = await read(amy, `cursor=${shared.id}`)
  for (const { id } of [shared, older]) expectStatus(await amy.put(`${path}/read`, { up_to: id }), 204)
  expect([(await summary(amy)).unread_count, (await summary(ann)).unread_count]).toEqual([0, 2])
  expect((await ben.get(`${path}?cursor=${older.id}`)).status).toBe(422)

  const whisper = expectStatus(await olga.post(`${base}/announcements`, { text: 'Move.', entrant_id: larks.id }), 201)
  expect([(await read(ben))[0].id, (await read(ann))[0].id]).toEqual([whisper.id, shared.id])
  expectStatus(await olga.delete(`${base}/entrants/${shared.entrant.id}`), 204)
  expect((await read(ben)).map(({ text }) => text)).toEqual(['Move.', 'It is.'])
})

test('before the start nothing names a problem, and announcements reach the bell', async ({ server }) => {
  const { olga, ann, amy, ben, contest, base, path, read, summary } = await arrange(server, { entry: 'public' })
  const problem_id = contest.problems[0].id
  expectStatus(await olga.post(`${base}/announcements`, { problem_id, text: 'Told too early.' }), 201)
  const postponed = { starts_at: server.clock.now() + 60 * MINUTE }
  await judgeOf(server).db.transaction((tx) => tx.updateTable('contests').set(postponed).execute())

  expect(faultOf(await olga.post(`${base}/announcements`, { problem_id, text: 'Hint.' }))).toBe('subject_before_start')
  expect(faultOf(await ann.post(path, { problem_id: 'any', text: 'Hint?' }))).toBe('subject_before_start')
  expectStatus(await olga.post(`${base}/announcements`, { text: 'Doors open at nine.' }), 201)
  for (const person of [ann, server.guest]) expect(await read(person)).toMatchObject([{ text: 'Doors open at nine.' }])
  expect(await summary(ann)).toMatchObject({ unread_count: 1, problems: [] })
  await server.drain()
  const told = { kind: 'judge.contest-message', path }
  expect((await ben.get('/notifications?category=clarifications')).body.items).toMatchObject([told, told])

  const cem = await server.signUp('cem')
  expect((await cem.post(path, { text: 'Is there lunch?' })).body.entrant.name).toBe('cem')
  expect((await olga.get('/notifications')).body.items).toMatchObject([{ kind: 'judge.contest-question' }])
  for (let asked = 0; asked < 10; asked++) expectStatus(await amy.post(path, { text: 'Why?' }), 201)
  expect(faultOf(await amy.post(path, { text: 'Why?' }))).toBe('rate_limited')
  expect(faultOf(await ann.post(path, { text: 'Why?' }))).toBe('too_many_open_questions')
})

test('balloons follow the public board, and each has one runner', async ({ server }) => {
  const starts_at = server.clock.now() - 250 * MINUTE
  const { olga, contest, owls, larks, base } = await arrange(server, {
    starts_at,
    freezes_at: starts_at + 240 * MINUTE,
  })
  const runners = await Promise.all(['ria', 'rob'].map((name) => server.signUp(name)))
  for (const runner of runners) await storeStaff(server, contest, runner, 'runner')
  const group = expectStatus(await olga.post(`${base}/groups`, { name: 'North' }), 201)
  expectStatus(await olga.patch(`${base}/entrants/${larks.id}`, { room: 'Attic', group_ids: [group.id] }), 200)
  const page = async (query = '') => expectStatus(await olga.get(`${base}/balloons?${query}`), 200)
  const queue = async (query) =>
    (await page(query)).items.map(({ entrant, problem }) => `${entrant.name} ${problem.label}`)
  const move = (person, run, state) =>
    person.put(`${base}/balloons/${run.entrant_id}/${run.contest_problem_id}`, { state })

  const slow = await storeRun(server, contest, larks, 'A', 5)
  const first = await storeRun(server, contest, owls, 'A', 10, 'AC')
  await storeRun(server, contest, owls, 'A', 11, 'AC')
  const second = await storeRun(server, contest, larks, 'B', 20, 'AC')
  await storeRun(server, contest, larks, 'A', 30, 'AC')
  const frozen = await storeRun(server, contest, owls, 'B', 245, 'AC')
  expect(await queue()).toEqual(['Owls A', 'Larks B', 'Larks A'])
  expect(await queue(`cursor=${(await page('limit=1')).next_cursor}`)).toEqual(['Larks B', 'Larks A'])
  for (const place of ['room=Attic', `group_id=${group.id}`]) expect(await queue(place)).toEqual(['Larks B', 'Larks A'])
  expect(faultOf(await move(olga, frozen, 'claimed'))).toBe('balloon_not_found')
  expect((await page()).items[0]).toMatchObject({ is_first_for_problem: false, is_first_in_contest: false })
  await judgeRun(server, slow, 'WA')
  expect((await page()).items).toMatchObject([
    { is_first_for_problem: true, is_first_in_contest: true, earned: [{ label: 'A' }] },
    { is_first_for_problem: true, is_first_in_contest: false, earned: [{ label: 'B' }, { label: 'A' }] },
    { is_first_for_problem: false },
  ])

  const race = await Promise.all(runners.map((runner) => move(runner, second, 'claimed')))
  expect(race.map(({ status }) => status).toSorted()).toEqual([204, 409])
  const [winner, loser] = race[0].status === 204 ? runners : runners.toReversed()
  for (const state of ['delivered', 'waiting']) expect(faultOf(await move(loser, second, state))).toBe('balloon_taken')
  for (const run of [first, second]) {
    expectStatus(await move(winner, run, 'delivered'), 204)
    server.clock.advance(1000)
  }
  expect(await queue(`show=delivered&cursor=${(await page('show=delivered&limit=1')).next_cursor}`)).toEqual(['Owls A'])
  expect([await queue(), await queue('show=delivered')]).toEqual([['Larks A'], ['Larks B', 'Owls A']])

  await judgeRun(server, first, 'WA')
  await judgeRun(server, second, 'WA')
  expect([await queue('show=delivered'), await queue('show=revoked')]).toEqual([['Owls A'], ['Larks B']])
  expectStatus(await move(loser, second, 'waiting'), 204)
  expectStatus(await olga.put(`${base}/entrants/${owls.id}/disqualification`, { reason: 'Copied' }), 200)
  expect([await queue(), await queue('show=revoked')]).toEqual([['Larks A'], ['Owls A']])
})

test('the queue finds balloons that lie thousands of runs apart', async ({ server }) => {
  const { olga, contest, owls, larks, base } = await arrange(server)
  const first = await storeRun(server, contest, owls, 'A', 0.1, 'AC')
  const judge = judgeOf(server)
  const rejected = Array.from({ length: 2100 }, () => ({ ...first, id: judge.newId(), verdict: 'WA' }))
  await judge.db.transaction((tx) =>
    inSlices(rejected, (slice) => tx.insertInto('contest_runs').values(slice).execute()),
  )
  await storeRun(server, contest, larks, 'A', 0.1, 'AC')
  expect((await olga.get(`${base}/balloons`)).body.items.map(({ entrant }) => entrant.name)).toEqual(['Owls', 'Larks'])
})
