import { buffer } from 'node:stream/consumers'
import { promisify } from 'node:util'
import { expect } from 'vitest'
import yauzl from 'yauzl'
import {
  attempt,
  basic,
  event,
  feedForm,
  pastContest,
  readEvents,
  replay,
  standingsOf,
  toNdjson,
} from '../../../../../test/harness/clics.ts'
import { expectStatus } from '../../../../../test/harness/client.ts'
import { contestAccount } from '../../../../../test/harness/contest-accounts.ts'
import { judgeOf, MINUTE, storeContest, storeEntrant, storeRun } from '../../../../../test/harness/contests.ts'
import { publishProblem, storeSubmission } from '../../../../../test/harness/judge.ts'
import { test } from '../../../../../test/harness/server.ts'
import { CLICS_COLLECTIONS } from '../../../../contracts/judge/contests/clics-api.ts'

const reader = (client, contest) => async (path) =>
  expectStatus(await client.get(`/clics/contests/${contest.id}${path}`), 200)

test('it takes a password or an API key by HTTP Basic, and has the errors of the standard', async ({ server }) => {
  const ann = await server.signUp('ann', 'setter')
  const contest = await storeContest(server, ann, { entry: 'invitation' })
  const other = await storeContest(server, ann)
  const keyOf = async (scopes) => expectStatus(await ann.post('/me/api-keys', { name: 'Tools', scopes }), 201).api_key
  const ask = (headers, path = '/account') => server.as(headers).get(`/clics/contests/${contest.id}${path}`)

  for (const password of [ann.password, await keyOf(['judge:read'])]) {
    expect((await ask(basic('ann', password))).body).toMatchObject({ username: 'ann', type: 'admin' })
  }
  expect((await ask(basic('ann', await keyOf(['links:read'])))).status).toBe(403)
  const wrong = await ask(basic('ann', 'guess'))
  expect(wrong.body).toEqual({ code: 401, message: expect.stringContaining('wrong') })
  expect(wrong.headers.get('www-authenticate')).toMatch(/^Basic /)
  expect((await ask({}, '')).body).toEqual({ code: 404, message: expect.any(String) })
  expect((await ask(ann.headers, '/commentary')).body.code).toBe(404)
  expect((await ask(ann.headers, '/teams/%00')).status).toBeOneOf([400, 404])
  expect((await ask(ann.headers, '/scoreboard?group_id=none')).body.code).toBe(400)
  for (const path of ['/clics', '/clics/']) expect((await server.guest.get(path)).body.version).toBe('2023-06')

  const team = await contestAccount(server, contest, 'team1')
  const listed = async (client) => (await client.get('/clics/contests')).body.map(({ id }) => id)
  expect([await listed(server.guest), await listed(team)]).toEqual([[other.id], [contest.id]])
  expect((await ask(team.headers)).body).toMatchObject({ type: 'team', team_id: team.entrant.id })
  expect((await team.get(`/clics/contests/${other.id}`)).status).toBe(404)
})

test('the endpoints keep imported ids, agree with the feed, and can be filtered', async ({ server }) => {
  const ann = await server.signUp('ann', 'setter')
  const feed = pastContest(
    [
      event('groups', { id: 'east', name: 'East' }),
      event('organizations', { id: 'u', name: 'U', formal_name: 'University', country: 'JPN' }),
      event('teams', { id: 't2', name: 'Bees', icpc_id: 77, organization_id: 'u', group_ids: ['east'] }),
      event('awards', { id: 'gold-medal', team_ids: ['t1'] }),
      attempt('1', 't1', 'a', '0:10:00', 'AC'),
      ...Array.from({ length: 201 }, (_, index) => attempt(`w${index}`, 't2', 'a', '0:20:00', 'RTE')),
      attempt('2', 't2', 'b', '0:30:00', 'AC'),
    ],
    { state: { ended: '2024-05-01T15:00:00Z', finalized: '2024-05-01T16:00:00Z' } },
  )
  const contest = (await ann.post('/contests/import', feedForm(feed))).body
  const get = reader(server.guest, contest)
  const events = await readEvents(server.guest, contest)
  const held = replay(events)
  for (const [type, schema] of Object.entries(CLICS_COLLECTIONS)) {
    const all = await get(`/${type}`)
    expect(Object.fromEntries(all.map((each) => [each.id, schema.strict().parse(each)])), type).toEqual(
      held[type] ?? {},
    )
    if (all[0]) expect(await get(`/${type}/${all[0].id}`)).toEqual(all[0])
  }
  expect([await get(''), await get('/state')]).toEqual([held.contest, held.state])
  expect(events.at(-1).data.end_of_updates).not.toBeNull()
  expect(new Set(events.map(({ token }) => token)).size).toBe(events.length)
  expect(held.teams.t2).toMatchObject({ icpc_id: '77', organization_id: 'u', group_ids: ['east'] })
  expect(held.judgements.w200.judgement_type_id).toBe('RTE')
  expect(held.awards).toMatchObject({
    'gold-medal': { team_ids: ['t1'] },
    'first-to-solve-b': { team_ids: ['t2'] },
    'group-winner-east': { team_ids: ['t2'] },
  })
  expect(await get('/submissions?team_id=t2&problem_id=a')).toHaveLength(201)
  expect((await get('/teams?organization_id=')).map(({ id }) => id)).toEqual(['t1', 't3'])
  expect((await get('/scoreboard?group_id=east')).rows).toEqual([
    {
      ...{ rank: 1, team_id: 't2', score: { num_solved: 1, total_time: 30, time: 30 } },
      problems: [
        { problem_id: 'a', num_judged: 201, num_pending: 0, solved: false },
        { problem_id: 'b', num_judged: 1, num_pending: 0, solved: true, time: 30 },
      ],
    },
  ])
})

test("only the jury gets a run's source, as a zip", async ({ server }) => {
  await server.stopJobs()
  const [ann, ben] = [await server.signUp('ann', 'setter'), await server.signUp('ben')]
  const problem = await publishProblem(ann)
  const contest = await storeContest(server, ann, { problems: [problem] })
  const run = await storeRun(server, contest, await storeEntrant(server, contest, 'Bees', { members: [ben] }), 'A', 0)
  const { id } = await storeSubmission(server, ben, problem)
  const { db } = judgeOf(server)
  await db.transaction((tx) => tx.updateTable('contest_runs').set({ submission_id: id }).execute())

  expect((await reader(ben, contest)(`/submissions/${run.id}`)).files).toEqual([])
  const [{ href }] = (await reader(ann, contest)(`/submissions/${run.id}`)).files
  expect((await ben.get(`/clics/${href}`)).status).toBe(404)
  const bytes = await (await fetch(`${server.url}/api/v1/clics/${href}`, { headers: ann.headers })).arrayBuffer()
  const zip = await promisify(yauzl.fromBuffer)(Buffer.from(bytes))
  const entry = await new Promise((resolve) => zip.once('entry', resolve))
  const { source } = await db.primary.selectFrom('submission_sources').select('source').executeTakeFirst()
  expect(entry.fileName).toMatch(/\.cpp$/)
  expect(String(await buffer(await promisify(zip.openReadStream.bind(zip))(entry)))).toBe(source)
  expect(await reader(ben, contest)('/problems')).toMatchObject([
    { test_data_count: 3, time_limit: expect.any(Number) },
  ])
})

test.for(['icpc', 'ioi'])(
  'our own feed of an %s contest imports back to the same standings',
  async (rules, { server }) => {
    const ann = await server.signUp('ann', 'setter')
    const starts_at = server.clock.now() - 400 * MINUTE
    const settings = {
      rules,
      starts_at,
      freezes_at: starts_at + 240 * MINUTE,
      penalty_minutes: 7,
      free_verdicts: '["PE"]',
    }
    const contest = await storeContest(server, ann, settings)
    await judgeOf(server).db.transaction((tx) =>
      tx.updateTable('contest_problems').set({ weight: 30 }).where('label', '=', 'B').execute(),
    )
    const kinds = { Ants: {}, Bees: {}, Guests: { is_official: 0 }, Cheats: { disqualified_at: 1 } }
    for (const [index, [name, columns]] of Object.entries(kinds).entries()) {
      const team = await storeEntrant(server, contest, name, columns)
      await storeRun(server, contest, team, 'A', 1, ['CE', 'PE', 'JE'][index])
      await storeRun(server, contest, team, 'A', 10, 'WA', { share: 1 / 3, subtasks: { small: 1 / 3, large: 0 } })
      await storeRun(server, contest, team, 'A', 20, 'RE', { share: 0.25, subtasks: { small: 0, large: 0.25 } })
      await storeRun(server, contest, team, 'A', 30, 'WA')
      await storeRun(server, contest, team, ['A', 'B'][index % 2], 245 - 10 * index, 'AC')
    }
    for (const [client, view] of [
      [ann, 'jury'],
      [server.guest, 'public'],
    ]) {
      const copy = expectStatus(
        await ann.post('/contests/import', feedForm(toNdjson(await readEvents(client, contest)))),
        201,
      )
      const original = await standingsOf(ann, contest.id, view)
      expect(original).toHaveLength(3)
      expect(await standingsOf(ann, copy.id, view)).toEqual(original)
    }
    const { rows } = await reader(server.guest, contest)('/scoreboard')
    expect(rows.map(({ rank }) => rank)).toEqual([1, 2])
    expect(rows[1].problems[0]).toMatchObject({
      num_pending: 1,
      ...(rules === 'ioi' ? { score: 58.33, time: 20 } : { solved: false }),
    })
  },
)
