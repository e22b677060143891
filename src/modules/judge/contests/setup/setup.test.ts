import { expect } from 'vitest'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { contestAccount } from '../../../../../test/harness/contest-accounts.ts'
import {
  judgeOf,
  MINUTE,
  storeContest,
  storeEntrant,
  storeRun,
  storeStaff,
} from '../../../../../test/harness/contests.ts'
import { storeAssignment, storeCourse } from '../../../../../test/harness/courses.ts'
import { importProblem, publishProblem, uploadProblem } from '../../../../../test/harness/judge.ts'
import { test } from '../../../../../test/harness/server.ts'
import { insertEntrants } from '../entrants/bulk-store.ts'
import { newEntrantRow } from '../entrants/new-entrants.ts'

const iso = (timeMs) => new Date(timeMs).toISOString()
const at = (server, minutes) => iso(server.clock.now() + minutes * MINUTE)
const faultOf = ({ body }) => (body.errors ? `${body.errors[0].field} ${body.errors[0].code}` : body.code)
const titlesOf = async (person, query = '') =>
  (await person.get(`/contests?${query}`)).body.items.map(({ title }) => title)

async function makeContest(server, owner, settings = {}, problems = []) {
  const body = { title: 'Cup', starts_at: at(server, 1), ends_at: at(server, 3), ...settings }
  const path = `/contests/${expectStatus(await owner.post('/contests', body), 201).id}`
  expectStatus(await owner.put(`${path}/problems`, { problems: problems.map(({ id }) => ({ problem_id: id })) }), 200)
  expectStatus(await owner.patch(path, { is_published: true }), 200)
  return path
}

test('a contest starts as a draft, and bad settings name their field and make nothing', async ({ server }) => {
  const ann = await server.signUp('ann', 'admin')
  const good = { title: 'Cup', starts_at: at(server, 60), ends_at: at(server, 120) }
  for (const [change, fault] of [
    [{ ends_at: at(server, 59) }, 'ends_at end_before_start'],
    [{ ends_at: at(server, 50_000) }, 'ends_at contest_too_long'],
    [{ starts_at: at(server, -9), ends_at: at(server, -1) }, 'ends_at end_in_past'],
    [{ freezes_at: at(server, 59) }, 'freezes_at freeze_too_long'],
    [{ freezes_at: good.ends_at }, 'freezes_at freeze_after_end'],
    [{ starts_at: '2030-01-01T09:00' }, 'starts_at invalid'],
    [{ languages: ['cpp', 'cobol'] }, 'languages.1 no_such_language'],
    [{ title: ' ' }, 'title required'],
    [{ freeze_at: at(server, 90) }, 'body invalid'],
  ]) {
    expect(faultOf(await ann.post('/contests', { ...good, ...change }))).toBe(fault)
  }
  expect(await titlesOf(ann)).toEqual([])

  const settings = { rules: 'ioi', languages: ['cpp'], medals: { gold: 1, silver: 2, bronze: 3 }, max_team_size: 3 }
  const description = '**Hi** <script>alert(1)</script>'
  const made = expectStatus(await ann.post('/contests', { ...good, ...settings, description }), 201)
  expect(made).toMatchObject({ ...good, ...settings, is_published: false, phase: 'upcoming', my_role: 'organiser' })
  expect(made.description_html).toContain('<strong>Hi</strong>')
  expect(made.description_html).not.toContain('<script')

  const path = `/contests/${made.id}`
  expect((await server.guest.get(path)).status).toBe(404)
  for (const _ of [1, 2]) await ann.patch(path, { is_published: true, penalty_minutes: 10, languages: null })
  expect((await server.guest.get(path)).body).toMatchObject({ penalty_minutes: 10, languages: null, my_role: null })
  expect((await ann.get('/admin/audit')).body.items.map(({ action, reason }) => [action, reason])).toEqual([
    ['judge.contest-publish', ''],
    ['judge.contest-change', expect.stringContaining('penalty_minutes: 20 → 10')],
    ['judge.contest-create', ''],
  ])
})

test('the list holds what the viewer may open, by phase, title and page', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann', 'setter'), await server.signUp('ben')]
  const store = (title, minute, columns) =>
    storeContest(server, ann, { title, starts_at: server.clock.now() + minute * MINUTE, ...columns })
  await store('Past', -400)
  await store('Ｎｏｗ カップ', -1)
  await store('Soon', 10)
  await store('Later', 20)
  await storeEntrant(server, await store('Invited', 30, { entry: 'invitation' }), 'Ben', { members: [ben] })
  await storeEntrant(server, await store('Draft', 40, { is_published: 0 }), 'Ben', { members: [ben] })
  await storeStaff(server, await store('Helping', 50, { is_published: 0 }), ben, 'runner')

  expect(await titlesOf(server.guest)).toEqual(['Later', 'Soon', 'Ｎｏｗ カップ', 'Past'])
  expect(await titlesOf(server.guest, 'mine=true')).toEqual([])
  expect(await titlesOf(ben, 'phase=ended')).toEqual(['Past'])
  expect(await titlesOf(ben, 'phase=running&q=now かっぷ')).toEqual(['Ｎｏｗ カップ'])
  expect((await ben.get('/contests?mine=true')).body.items).toMatchObject([
    { title: 'Helping', my_role: 'runner', my_entrant: null },
    { title: 'Invited', my_role: null, my_entrant: { name: 'Ben' } },
  ])
  const { next_cursor } = (await ann.get('/contests?phase=upcoming&limit=2')).body
  expect(await titlesOf(ann, `phase=upcoming&cursor=${next_cursor}`)).toEqual(['Invited', 'Draft', 'Helping'])
  expect(faultOf(await ann.get('/contests?cursor=x'))).toBe('cursor invalid')
})

test('no change of times alters what a run counts for, or shows a frozen verdict', async ({ server }) => {
  await server.signUp('ann', 'setter')
  let ann = await server.logIn('ann')
  const zero = server.clock.now()
  const minute = (count) => iso(zero + count * MINUTE)
  const times = { starts_at: zero + MINUTE, freezes_at: zero + 61 * MINUTE, ends_at: zero + 121 * MINUTE }
  const contest = await storeContest(server, ann, times)
  const path = `/contests/${contest.id}`
  async function goTo(count) {
    await server.clock.advance(zero + count * MINUTE - server.clock.now())
    ann = await server.logIn('ann')
  }

  for (const _ of [1, 2]) {
    const { body } = await ann.post(`${path}/postpone`, { starts_at: minute(10) })
    expect(body).toMatchObject({ starts_at: minute(10), freezes_at: minute(70), ends_at: minute(130) })
  }
  expect(faultOf(await ann.post(`${path}/postpone`, { starts_at: minute(5) }))).toBe('starts_at not_later')

  await goTo(30)
  await storeRun(server, contest, await storeEntrant(server, contest, 'Red'), 'A', 20, 'AC')
  expect(faultOf(await ann.post(`${path}/postpone`, { starts_at: minute(40) }))).toBe('starts_at fixed_by_runs')
  for (const [change, fault] of [
    [{ rules: 'ioi' }, 'rules fixed_by_runs'],
    [{ freezes_at: minute(15) }, 'freezes_at freeze_in_past'],
    [{ freezes_at: null, ends_at: minute(15) }, 'ends_at end_in_past'],
    [{ is_published: false }, 'contest_has_runs'],
  ]) {
    expect(faultOf(await ann.patch(path, change))).toBe(fault)
  }
  expect(faultOf(await ann.delete(path))).toBe('contest_has_runs')
  expect((await ann.post(`${path}/extend`, { ends_at: minute(140) })).body.freezes_at).toBe(minute(80))

  await goTo(81)
  const extended = (await ann.post(`${path}/extend`, { ends_at: minute(150) })).body
  expect(extended).toMatchObject({ freezes_at: minute(80), ends_at: minute(150), is_frozen: true })
  for (const freezes_at of [null, minute(90)]) {
    expect(faultOf(await ann.patch(path, { freezes_at }))).toBe('freezes_at freeze_begun')
  }

  await goTo(151)
  expect(faultOf(await ann.post(`${path}/extend`, { ends_at: minute(160) }))).toBe('contest_over')

  const final = await storeContest(server, ann, { starts_at: zero - 400 * MINUTE, finalized_at: zero })
  expect(faultOf(await ann.patch(`/contests/${final.id}`, { penalty_minutes: 5 }))).toBe('contest_finalized')
  expect((await ann.patch(`/contests/${final.id}`, { title: 'Final', penalty_minutes: 20 })).body.title).toBe('Final')
})

test('problems are placed all or nothing, and keep their runs when they are reordered', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann', 'setter'), await server.signUp('ben', 'setter')]
  const [own, open] = [await uploadProblem(ann), await importProblem(server)]
  const secret = await uploadProblem(ben)
  const contest = await storeContest(server, ann, { problems: 0 })
  const place = (...problems) => ann.put(`/contests/${contest.id}/problems`, { problems })
  const [first, second] = [{ problem_id: own.id }, { problem_id: open.id }]

  for (const [other, fault] of [
    [{ problem_id: secret.id }, 'problem_id problem_not_found'],
    [first, 'problem_id problem_repeated'],
    [{ ...second, label: 'a' }, 'label label_repeated'],
    [{ ...second, label: 'B/' }, 'label invalid_label'],
    [{ ...second, color: 'red' }, 'color invalid_balloon_color'],
    [{ ...second, weight: 101 }, 'weight too_big'],
  ]) {
    expect(faultOf(await place(first, other))).toBe(`problems.1.${fault}`)
  }
  expect((await ann.get(`/contests/${contest.id}/setup`)).body.problems).toEqual([])

  await place({ ...first, color: '#FF0000', weight: 3 }, second)
  await ann.patch(`/contests/${contest.id}`, { rules: 'ioi' })
  const { problems } = (await ann.get(`/contests/${contest.id}/setup`)).body
  expect(problems).toMatchObject([
    { label: 'A', color: '#ff0000', weight: 100, is_public: false, can_manage: true },
    { label: 'B', color: null, weight: 100, is_public: true, can_manage: false },
  ])
  expect(faultOf(await ann.delete(`/problems/${own.id}`))).toBe('problem_in_contest')

  await storeRun(server, { ...contest, problems }, await storeEntrant(server, contest, 'Red'), 'A', 0, 'AC')
  expect((await place(second, { id: problems[0].id })).body.problems).toMatchObject([
    { id: problems[1].id, label: 'A', has_runs: false },
    { id: problems[0].id, label: 'B', has_runs: true, color: '#ff0000' },
  ])
  expect(faultOf(await place(second))).toBe('contest_problem_has_runs')
  expect((await place(first)).body.problems).toHaveLength(1)

  const chief = await contestAccount(server, contest, 'chief', { role: 'organiser' })
  const reply = await chief.put(`/contests/${contest.id}/problems`, { problems: [first, second] })
  expect(faultOf(reply)).toBe('problems.1.problem_id problem_not_found')
})

test('hidden problems open at the true end, unless a contest, a course or their owner keeps them', async ({
  server,
}) => {
  const [ann, ben] = [await server.signUp('ann', 'setter'), await server.signUp('ben', 'setter')]
  const upload = (person, name) => uploadProblem(person, { 'data/secret/2.ans': name })
  const [own, shared, exam] = [await upload(ann, 'own'), await upload(ann, 'shared'), await upload(ann, 'exam')]
  const borrowed = await publishProblem(ben)
  const path = await makeContest(server, ann, {}, [own, shared, borrowed])
  const homework = await upload(ann, 'homework')
  await makeContest(server, ann, {}, [homework])
  await storeAssignment(server, await storeCourse(server, ann), [homework], { holds_results: 1 })
  await makeContest(server, ann, { ends_at: at(server, 8) }, [shared])
  await makeContest(server, ann, { opens_for_practice: false }, [exam])
  await ben.patch(`/problems/${borrowed.id}`, { visibility: 'hidden' })
  expect((await ann.get(`${path}/setup`)).body.problems.map((each) => each.is_recalled)).toEqual([false, false, true])
  await ann.post(`${path}/extend`, { ends_at: at(server, 6) })

  async function openAfter(minutes) {
    await server.clock.advance(minutes * MINUTE)
    await server.drain()
    return (await server.guest.get('/problems')).body.items.map(({ id }) => id)
  }
  expect(await openAfter(4)).toEqual([])
  expect(await openAfter(3)).toEqual([own.id])
  expect(await openAfter(2)).toEqual([own.id, shared.id])
})

test('staff are appointed and dismissed, are never entrants, and cannot delete the contest', async ({ server }) => {
  const [ann, ben, cy] = [await server.signUp('ann', 'setter'), await server.signUp('ben'), await server.signUp('cy')]
  const contest = await storeContest(server, ann)
  const path = `/contests/${contest.id}`
  await storeEntrant(server, contest, 'Cy', { members: [cy] })
  const account = await contestAccount(server, await storeContest(server, ann), 'team1')
  const appoint = (username, role) => ann.put(`${path}/staff/${username}`, { role })

  expect(faultOf(await appoint('cy', 'judge'))).toBe('username staff_is_entrant')
  expect(faultOf(await appoint('ann', 'runner'))).toBe('username always_organiser')
  expect(faultOf(await appoint(account.username, 'judge'))).toBe('user_not_found')
  await appoint('BEN', 'runner')
  await appoint('ben', 'organiser')
  expect((await ben.get(`${path}/staff`)).body.items).toMatchObject([{ user: { username: 'ben' }, role: 'organiser' }])
  expect((await ben.get('/notifications')).body.items).toMatchObject([{ kind: 'judge.contest-staff', path }])
  expect((await ben.delete(path)).status).toBe(403)

  const referee = await contestAccount(server, contest, 'referee', { role: 'judge' })
  expect((await appoint(referee.username, 'runner')).body.role).toBe('runner')
  for (const { username } of [ben, referee]) expectStatus(await ann.delete(`${path}/staff/${username}`), 204)
  expect((await ann.get(`${path}/staff`)).body.items).toEqual([])
  expect((await ben.get(path)).body.my_role).toBe(null)

  const judge = judgeOf(server)
  const crowd = Array.from({ length: 600 }, (_, at) => newEntrantRow(judge, { contest_id: contest.id, name: `T${at}` }))
  await judge.db.transaction((tx) => insertEntrants(tx, crowd))
  expectStatus(await ann.delete(path), 204)
  await server.drain()
  expect((await ann.get(path)).status).toBe(404)
  expect((await referee.get('/me')).status).toBe(401)

  const imported = await storeContest(server, ann, { import_key: 'digest', finalized_at: 1 })
  await storeRun(server, imported, await storeEntrant(server, imported, 'Red'), 'A', 0, 'AC')
  expectStatus(await ann.delete(`/contests/${imported.id}`), 204)
  expect((await ann.get(`/contests/${imported.id}`)).status).toBe(404)
})

test('the sample contest is added once, with a scoreboard to look at', async ({ server }) => {
  const ann = await server.signUp('ann', 'admin')
  expect((await ann.post('/admin/demo')).body.added).toMatchObject({ problems: 8, contests: 1 })
  expect((await ann.post('/admin/demo')).body.added).toMatchObject({ problems: 0, contests: 0 })
  await server.drain()
  const [{ id, phase }] = (await ann.get('/contests')).body.items
  expect(phase).toBe('running')
  const { items } = (await server.guest.get(`/contests/${id}/scoreboard`)).body
  expect(items.map(({ solved, penalty }) => [solved, penalty])).toEqual([
    [3, 108],
    [2, 21],
    [1, 11],
  ])
})
