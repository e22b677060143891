import { expect } from 'vitest'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { contestAccount } from '../../../../../test/harness/contest-accounts.ts'
import { MINUTE, storeContest, storeEntrant, storeRun, storeStaff } from '../../../../../test/harness/contests.ts'
import { test } from '../../../../../test/harness/server.ts'

const faultOf = ({ body }) => body.errors?.[0].code ?? body.code

async function arrange(server, columns, ...names) {
  const organiser = await server.signUp('olga', 'setter')
  const contest = await storeContest(server, organiser, columns)
  const people = await Promise.all(names.map((name) => server.signUp(name)))
  const base = `/contests/${contest.id}`
  const listed = async (query = '') =>
    (await organiser.get(`${base}/entrants?${query}`)).body.items.map(({ name }) => name)
  return { organiser, contest, people, base, entry: `${base}/entry`, listed }
}

test('people start a team, race for its last place, and may leave only before its first run', async ({ server }) => {
  const columns = { entry: 'registration', max_team_size: 2, starts_at: server.clock.now() + MINUTE }
  const { organiser, contest, people, base, entry, listed } = await arrange(server, columns, 'ann', 'ben', 'cem')
  const [ann, ...others] = people
  expect(faultOf(await organiser.post(entry, {}))).toBe('entry_by_staff')
  const twice = await Promise.all([1, 2].map(() => ann.post(entry, { name: 'Owls', organisation: 'Gild' })))
  expect(twice.map(({ status }) => status).toSorted()).toEqual([201, 409])
  const { team_code, entrant } = expectStatus(await ann.patch(entry, { organisation: 'Guild' }), 200)
  expect((await organiser.get(`${base}/organisations`)).body.items).toMatchObject([{ name: 'Guild', entrant_count: 1 }])

  for (const person of others) expectStatus(await person.post(entry, {}), 201)
  expect(faultOf(await others[0].post(entry, { team_code: 'WRONG' }))).toBe('entry_code_invalid')
  const typed = team_code.toLowerCase().replace(/.{4}/g, '$&-')
  const race = await Promise.all(others.map((person) => person.post(entry, { team_code: typed })))
  expect(race.map((reply) => faultOf(reply) ?? 'joined').toSorted()).toEqual(['joined', 'team_full'])
  const [mate, loser] = race[0].status === 201 ? others : others.toReversed()
  expect(await listed()).toEqual(['Owls', loser.username])

  expectStatus(await mate.delete(entry), 204)
  expect(faultOf(await mate.post(entry, { team_code }))).toBe('entry_code_invalid')
  expectStatus(await loser.delete(entry), 204)
  expect(await listed()).toEqual(['Owls'])

  server.clock.advance(2 * MINUTE)
  expect(faultOf(await ann.patch(entry, { name: 'Larks' }))).toBe('entry_fixed')
  await storeRun(server, contest, entrant, 'A', 0.5, 'WA')
  expect(faultOf(await ann.delete(entry))).toBe('entry_fixed')
  expect(faultOf(await organiser.delete(`${base}/entrants/${entrant.id}`))).toBe('entrant_has_runs')
  const past = await storeContest(server, organiser, { starts_at: server.clock.now() - 400 * MINUTE })
  expect(faultOf(await loser.post(`/contests/${past.id}/entry`, {}))).toBe('entry_closed')
})

test('only the present link or an invitation by name opens a contest by invitation', async ({ server }) => {
  const columns = { entry: 'invitation', max_team_size: 3 }
  const { organiser, people, base, entry, listed } = await arrange(server, columns, 'ann', 'ben', 'cem')
  const [ann, ben, cem] = people
  const link = `${base}/invitation-link`
  const old = expectStatus(await organiser.post(link), 200)
  const { code, url } = expectStatus(await organiser.post(link), 200)
  expect(url.endsWith(`/app${base}/join#${code}`)).toBe(true)
  expect(faultOf(await ann.post(`${link}/preview`, { code: old.code }))).toBe('entry_code_invalid')
  expect((await ann.post(`${link}/preview`, { code })).body).toMatchObject({ title: 'Cup', has_access: false })
  const { team_code } = expectStatus(await ann.post(entry, { invitation_code: code }), 201)
  expect(faultOf(await ben.post(entry, { team_code }))).toBe('contest_not_found')
  expectStatus(await ben.post(entry, { team_code, invitation_code: code }), 201)
  expectStatus(await organiser.delete(link), 204)
  expect(faultOf(await cem.post(entry, { invitation_code: code }))).toBe('entry_code_invalid')
  const draft = await storeContest(server, organiser, { is_published: 0, invitation_code: 'SESAME' })
  expect(faultOf(await cem.post(`/contests/${draft.id}/entry`, { invitation_code: 'SESAME' }))).toBe(
    'entry_code_invalid',
  )

  const invite = (...usernames) => organiser.post(`${base}/invitations`, { usernames })
  expect((await invite('cem', 'nobody')).body.errors).toEqual([
    { field: 'usernames', code: 'usernames_unknown', message: 'nobody' },
  ])
  expect(faultOf(await invite('cem', 'olga'))).toBe('usernames_staff')
  expect(await listed()).toEqual(['ann'])
  expect((await invite('@CEM', 'cem', 'ben')).body).toEqual({ invited_count: 1, already_entered_count: 1 })
  expect((await cem.get('/notifications')).body.items).toMatchObject([{ kind: 'judge.contest-invited', path: base }])
  expect((await cem.get(entry)).body.entrant.name).toBe('cem')
})

test('an organiser edits, finds, groups and disqualifies entrants, and a judge only reads', async ({ server }) => {
  const { organiser, contest, people, base, entry, listed } = await arrange(
    server,
    { max_team_size: 2 },
    'ann',
    'ben',
    'jo',
  )
  const [ann, ben, judge] = people
  await storeStaff(server, contest, judge, 'judge')
  const north = expectStatus(await organiser.post(`${base}/groups`, { name: 'North' }), 201)
  expect(faultOf(await organiser.post(`${base}/groups`, { name: 'North' }))).toBe('group_name_taken')
  const given = { name: 'Ｏｗｌｓ', organisation: 'Guild', usernames: ['ann'], group_ids: [north.id], seat: '07' }
  const owls = expectStatus(await organiser.post(`${base}/entrants`, given), 201)
  const account = await contestAccount(server, contest, 'team1')
  const path = `${base}/entrants/${owls.id}`
  expectStatus(await ben.post(entry, { name: 'Larks' }), 201)

  for (const [change, fault] of [
    [{ usernames: ['ann', 'ben'] }, 'usernames_entered'],
    [{ usernames: ['jo'] }, 'usernames_staff'],
    [{ usernames: ['ann', 'ben', 'jo'] }, 'team_too_large'],
    [{ group_ids: ['x'] }, 'contest_group_not_found'],
    [{ name: 'a\tb' }, 'invalid_character'],
  ]) {
    expect(faultOf(await organiser.patch(path, { group_ids: [], seat: '9', ...change }))).toBe(fault)
  }
  expect((await judge.get(path)).body).toEqual(owls)
  expect((await judge.patch(path, { seat: '9' })).status).toBe(403)
  const elsewhere = await storeEntrant(server, await storeContest(server, undefined), 'Others')
  expect(faultOf(await organiser.patch(`${base}/entrants/${elsewhere.id}`, { seat: '9' }))).toBe('entrant_not_found')

  const [guild] = (await organiser.get(`${base}/organisations`)).body.items
  expectStatus(await organiser.patch(`${base}/organisations/${guild.id}`, { name: 'Academy', country: 'jpn' }), 200)
  for (const query of ['q=owl', 'q=acad', 'q=ANN', 'q=07', `group_id=${north.id}`, 'limit=1']) {
    expect(await listed(query), query).toEqual([given.name])
  }
  expect(await listed(`cursor=${owls.id}`)).toEqual([account.entrant.name, 'Larks'])
  expectStatus(await organiser.delete(`${base}/entrants/${account.entrant.id}`), 204)
  const changed = expectStatus(await organiser.patch(path, { usernames: ['ann', 'team1'], is_official: false }), 200)
  expect(changed.members.map(({ id }) => id).toSorted()).toEqual([ann.id, account.id].toSorted())
  expect(await listed('standing=official')).toEqual(['Larks'])
  expect(faultOf(await ann.delete(entry))).toBe('entry_fixed')
  expectStatus(await organiser.delete(`${base}/groups/${north.id}`), 204)
  expectStatus(await organiser.delete(`${base}/organisations/${guild.id}`), 204)
  expect((await ann.get(entry)).body.entrant).toMatchObject({ groups: [], organisation: null })
  expect(await listed('q=acad')).toEqual([])

  const onBoard = async () => (await ben.get(`${base}/scoreboard`)).body.items.map(({ name }) => name).toSorted()
  const ruling = `${base}/entrants/${(await ben.get(entry)).body.entrant.id}/disqualification`
  expectStatus(await organiser.put(ruling, { reason: 'Copied' }), 200)
  expect((await ben.get(entry)).body).toMatchObject({
    may_leave: false,
    team_code: null,
    entrant: { disqualification: { reason: 'Copied' } },
  })
  expect(faultOf(await ben.delete(entry))).toBe('entry_fixed')
  expect(await onBoard()).toEqual([given.name])
  expectStatus(await organiser.delete(ruling), 200)
  expect(await onBoard()).toEqual(['Larks', given.name])
  const audit = await (await server.signUp('root', 'admin')).get('/admin/audit?limit=2')
  expect(audit.body.items).toMatchObject([
    { action: 'judge.contest-reinstate', subject: 'Cup: Larks' },
    { action: 'judge.contest-disqualify', reason: 'Copied', actor: { username: 'olga' } },
  ])
})
