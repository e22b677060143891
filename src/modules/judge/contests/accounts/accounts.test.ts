import { expect, vi } from 'vitest'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { contestAccount, rosterForm } from '../../../../../test/harness/contest-accounts.ts'
import { judgeOf, MINUTE, storeContest, storeEntrant, storeRun } from '../../../../../test/harness/contests.ts'
import { test } from '../../../../../test/harness/server.ts'

async function organise(server, columns, admin) {
  const olga = admin ?? (await server.signUp('olga', 'admin'))
  const contest = await storeContest(server, olga, { entry: 'invitation', max_team_size: 2, ...columns })
  const path = `/contests/${contest.id}/accounts`
  const send = (tail, content) => olga.post(path + tail, rosterForm(content))
  const slips = async () => expectStatus(await olga.post(`${path}/slips`, { all: true }), 200).slips
  const rowsOf = (table) => judgeOf(server).db.primary.selectFrom(table).selectAll().execute()
  return { olga, contest, path, send, slips, rowsOf }
}

const ROSTER = `Student ID,Name,Team,School,Class,Room,Seat,Unofficial,Phone
00123,Ada,=Engines,North,Juniors,101,10,,1
00124,Charles,=Engines,,Seniors,,,,2
00125,Grace,,South,Juniors,101,9,yes,3`

test('a roster is previewed, then makes teams and accounts whose slips log in', async ({ server }) => {
  const { olga, contest, path, send, slips, rowsOf } = await organise(server)
  const counts = { new_accounts: 3, new_entrants: 2, existing_accounts: 0 }
  expect((await send('/preview', ROSTER)).body).toMatchObject({ ...counts, faults: [], ignored_columns: ['Phone'] })
  expect(await slips()).toEqual([])
  expect((await send('', ROSTER)).body).toMatchObject(counts)

  const printed = await slips()
  expect(printed.map(({ username, entrant_name, seat }) => [username, entrant_name, seat])).toEqual([
    ['00125', 'Grace', '9'],
    ['00123', '=Engines', '10'],
    ['00124', '=Engines', '10'],
  ])
  expect((await rowsOf('contest_entrants')).map((row) => row.is_official).toSorted()).toEqual([0, 1])
  expect(await rowsOf('contest_group_entrants')).toHaveLength(3)
  const { password } = printed[1]
  const ada = await server.logIn('00123', password)
  expect(ada.session.user).toMatchObject({ display_name: 'Ada', confinement: `contest:${contest.id}` })
  expect((await ada.get(`/contests/${contest.id}`)).body.my_entrant.name).toBe('=Engines')
  expect((await ada.post(`${path}/slips`, { all: true })).status).toBe(403)
  expect(JSON.stringify([await rowsOf('contest_accounts'), await rowsOf('credentials'), server.logs])).not.toContain(
    password,
  )
  expect((await olga.post(`${path}/slips.csv`, { all: true })).body).toContain(`00123,${password},Ada,'=Engines,101,10`)

  const first = (await olga.get(`${path}?q=engines&limit=1`)).body
  expect(first).toMatchObject({ total_count: 3, items: [{ username: '00123', is_logged_in: true }] })
  expect((await olga.get(`${path}?q=engines&cursor=${first.next_cursor}`)).body.items).toMatchObject([
    { username: '00124', is_logged_in: false },
  ])

  const again = await send('', `${ROSTER}\n00126,Late,,,,,,,`)
  expect(again.body).toMatchObject({ new_accounts: 1, existing_accounts: 3 })
  expect((await ada.get('/me')).status).toBe(200)

  expectStatus(await olga.post(`${path}/reset`, { user_ids: [ada.id] }), 200)
  expect((await ada.get('/me')).status).toBe(401)
  await expect(server.logIn('00123', password)).rejects.toThrow(/401/)
  await server.logIn('00123', (await slips())[1].password)
  const actions = (await olga.get('/admin/audit?limit=100')).body.items.map(
    ({ action, subject }) => `${action} ${subject}`,
  )
  expect(actions).toEqual(
    expect.arrayContaining([
      'judge.contest-add-accounts Cup (3)',
      'judge.contest-read-slips Cup (@00125, @00123, @00124)',
      'judge.contest-reset-passwords Cup (@00123)',
    ]),
  )
})

test('a faulty roster names its rows and makes nothing', async ({ server }) => {
  const { olga, contest, send, rowsOf } = await organise(server)
  await storeEntrant(server, contest, 'Rivals', { members: [olga] })
  const roster = 'username,team,password\nOLGA,,\na1,Red,\na2,Red,\na3,Red,\nb 1,,\nc1,,short\nd1,Rivals,\na1,,'
  expect((await send('/preview', roster)).body.faults.map(({ row, code }) => `${row} ${code}`)).toEqual([
    ...['2 username_held', '5 team_too_large', '6 bad_username'],
    ...['7 short_password', '8 team_held', '9 same_username'],
  ])
  const refused = await send('', roster)
  expect(refused.status).toBe(422)
  expect(refused.body.detail).toContain('Row 9: the username "a1" is also in row 3')
  const grouped = Array.from({ length: 201 }, (_, n) => `P${n},G${n}`).join('\n')
  for (const tail of ['/preview', ''])
    expect((await send(tail, `name,group\n${grouped}`)).body.code).toBe('contest_groups_full')
  expect([await rowsOf('contest_accounts'), await rowsOf('contest_groups')]).toEqual([[], []])
  expect(await rowsOf('contest_entrants')).toHaveLength(1)
})

test('an import that fails midway is taken back, by its job if the request cannot', async ({ server }) => {
  const { olga, contest, send, rowsOf } = await organise(server)
  expectStatus(await olga.post(`/contests/${contest.id}/groups`, { name: 'G0' }), 201)
  const lines = ['username,class,school', ...Array.from({ length: 60 }, (_, n) => `s${n},G${n % 3},S${n % 7}`)]
  const roster = lines.join('\n')
  const spies = server.apps.flatMap(({ accounts: { confinements } }) => {
    const { create } = confinements
    const failure = new Error('The disk is full')
    return [
      vi.spyOn(confinements, 'create').mockImplementationOnce(create).mockRejectedValue(failure),
      vi.spyOn(confinements, 'retire').mockRejectedValue(failure),
    ]
  })
  expect((await send('', roster)).status).toBe(500)
  expect(await rowsOf('contest_accounts')).toHaveLength(50)
  for (const spy of spies) spy.mockRestore()
  expect((await send('', 'name\nAda')).body.code).toBe('roster_import_conflict')
  expect((await send('', lines.slice(0, 3).join('\n'))).body.code).toBe('roster_import_conflict')
  await server.clock.advance(3 * MINUTE)
  await server.drain()
  expect([await rowsOf('contest_accounts'), await rowsOf('contest_entrants')]).toEqual([[], []])
  expect([await rowsOf('contest_groups'), await rowsOf('contest_organisations')]).toMatchObject([[{ name: 'G0' }], []])

  const racing = await Promise.all([send('', roster), send('', roster)])
  expect(racing.reduce((sum, { body }) => sum + (body.new_accounts ?? 0), 0)).toBe(60)
  await server.clock.advance(3 * MINUTE)
  await server.drain()
  expect([(await rowsOf('contest_accounts')).length, (await rowsOf('contest_entrants')).length]).toEqual([60, 60])
})

test('usernames of another contest are passed over, prefixed, or freed', async ({ server }) => {
  const spring = await organise(server)
  const autumn = await organise(server, {}, spring.olga)
  const names = async ({ slips }) => (await slips()).map(({ username }) => username)
  await spring.send('', 'name\nAda\nBen')
  expect((await spring.send('', 'name\nAda\nBen')).body).toMatchObject({ new_accounts: 0, existing_accounts: 2 })
  await autumn.send('', 'name\nCy')
  expect((await autumn.send('', 'username\nteam001')).status).toBe(422)
  await autumn.send('?prefix=au-', 'username\nteam001')
  expect(await names(autumn)).toEqual(['au-team001', 'team003'])

  const [ada] = await spring.slips()
  for (const deed of ['slips', 'reset', 'release', 'remove']) {
    const reply = await spring.olga.post(`${autumn.path}/${deed}`, { user_ids: [ada.id] })
    expect(reply.body.code).toBe('contest_account_not_found')
  }
  const entrant = (await spring.rowsOf('contest_entrants')).find(({ name }) => name === 'Ada')
  await storeRun(server, spring.contest, entrant, 'A', 0.5, 'AC')
  const loggedIn = await server.logIn(ada.username, ada.password)
  expect((await spring.olga.post(`${spring.path}/remove`, {})).status).toBe(422)
  expect((await spring.olga.post(`${spring.path}/remove`, { all: true })).body).toEqual({ count: 2 })
  expect((await loggedIn.get('/me')).status).toBe(401)
  const left = (await spring.rowsOf('contest_entrants')).filter((row) => row.contest_id === spring.contest.id)
  expect(left).toMatchObject([{ name: 'Ada' }])
  expectStatus(await autumn.send('', 'username\nteam001'), 200)

  expectStatus(await spring.olga.delete(`/contests/${autumn.contest.id}`), 204)
  await server.drain()
  expectStatus(await spring.send('', 'username\nteam003'), 200)
})

test('CLICS accounts join their teams by id, and its admin organises this contest alone', async ({ server }) => {
  const { olga, contest, path, send, rowsOf } = await organise(server)
  await storeEntrant(server, contest, 'Imported', { external_id: '7' })
  const file = JSON.stringify([
    { id: 'a', username: 'team7', password: 'seven-seven', type: 'team', team_id: '7' },
    { id: 'b', username: 'team8', type: 'team', team_id: '8', name: 'Eight' },
    { id: 'c', username: 'chief', password: 'chief-chief', type: 'admin' },
    { id: 'd', username: 'tv', type: 'analyst' },
  ])
  expect((await send('', file)).body).toMatchObject({ new_accounts: 3, new_entrants: 1, skipped_accounts: 1 })
  expect((await rowsOf('contest_entrants')).map((row) => row.external_id).toSorted()).toEqual(['7', '8'])
  await server.logIn('team7', 'seven-seven')
  const chief = await server.logIn('chief', 'chief-chief')
  expect((await chief.get(path)).body.items).toMatchObject([
    { external_id: 'c', role: 'organiser', entrant: null },
    { external_id: 'a', role: null, entrant: { name: 'Imported' } },
    { external_id: 'b', entrant: { name: 'Eight' } },
  ])
  expect((await chief.post(`${path}/reset`, { all: true })).body).toEqual({ count: 2 })
  expect((await chief.get(`/contests/${(await storeContest(server, olga)).id}`)).status).toBe(404)
  expect((await chief.get('/admin/users')).status).toBe(403)
})

test("a contest account is none of the site's people, and hears only its contest", async ({ server }) => {
  const { olga, contest } = await organise(server)
  const seat = await contestAccount(server, contest, 'seat1')
  for (const path of ['/users/seat1', `/users/${seat.id}`])
    expect((await olga.get(path)).body.code).toBe('user_not_found')
  expect((await olga.put(`/users/me/following/${seat.id}`)).status).toBe(404)
  expect((await server.app.accounts.directory.search({ q: 'seat', limit: 5 })).items).toEqual([])
  expect((await olga.patch(`/admin/users/${seat.id}`, { role: 'setter' })).body.code).toBe('temporary_account_role')

  const other = await storeContest(server, olga)
  const stream = await seat.live('open:1', `contest:${other.id}`, `contest:${contest.id}`)
  const [open] = server.apps.map(({ live }) => live.defineTopic('open', async () => true))
  open.publish('1', null)
  for (const { id } of [other, contest]) judgeOf(server).contestTopics.everyone.publish(id, { kind: 'desk' })
  await vi.waitFor(() => expect(stream.events.at(-1)?.data).toEqual({ kind: 'desk' }))
  expect(new Set(stream.events.map(({ topic }) => topic))).toEqual(new Set([`contest:${contest.id}`]))
  expect((await server.guest.post('/auth/refresh', { refresh_token: seat.session.refresh_token })).status).toBe(200)
})
