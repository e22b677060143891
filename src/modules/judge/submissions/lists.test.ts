import { expect } from 'vitest'
import { expectStatus } from '../../../../test/harness/client.ts'
import { importProblem, publishProblem, storeJudged, submitAndWait, WRONG } from '../../../../test/harness/judge.ts'
import { needs } from '../../../../test/harness/needs.ts'
import { test } from '../../../../test/harness/server.ts'

const listed = async (person, query) =>
  expectStatus(await person.get(`/submissions?${new URLSearchParams(query)}`), 200).items.map(({ id }) => id)

test('every combination of filters lists what matches, newest first', async ({ server }) => {
  const people = { root: await server.signUp('root', 'admin'), anyone: await server.signUp('anyone') }
  const problems = { doubling: await importProblem(server), other: await importProblem(server, {}, { name: 'other' }) }
  const choices = Object.entries({
    username: Object.keys(people),
    problem_id: Object.keys(problems),
    verdict: ['AC', 'WA'],
    language: ['go', 'python'],
  })
  const combinations = Array.from({ length: 16 }, (_, bits) => choices.map((_, index) => (bits >> index) & 1))
  const stored = []
  for (const bits of combinations) {
    const [username, slug, verdict, language] = choices.map(([, values], index) => values[bits[index]])
    stored.unshift({ bits, ...(await storeJudged(server, people[username], problems[slug], verdict, language)) })
  }
  for (const isUsed of combinations) {
    const filter = Object.fromEntries(
      choices.filter((_, index) => isUsed[index]).map(([name, values]) => [name, values[1]]),
    )
    const expected = stored.filter(({ bits }) => bits.every((bit, index) => bit >= isUsed[index]))
    expect(await listed(people.root, { author: 'anyone', ...filter })).toEqual(expected.map(({ id }) => id))
  }
  expect((await people.anyone.get('/submissions?username=root')).status).toBe(403)
  expect((await people.root.get('/submissions?username=nobody')).body.code).toBe('user_not_found')
})

test('sharing shows others the source and verdict, and only while the problem is public', async ({ server, skip }) => {
  needs(skip, 'gcc')
  const [ann, ben, owner] = [
    await server.signUp('ann'),
    await server.signUp('ben'),
    await server.signUp('sue', 'setter'),
  ]
  const problem = await publishProblem(owner)
  const { id, tests } = await submitAndWait(ann, problem, WRONG)
  expect(tests).not.toEqual([])
  const path = `/submissions/${id}`
  const seenByBen = async () => [(await ben.get(path)).status, await listed(ben, { author: 'sharing' })]
  expect(await seenByBen()).toEqual([404, []])
  expect((await owner.put(`${path}/sharing`)).status).toBe(403)

  expectStatus(await ann.put(`${path}/sharing`), 204)
  expect(await listed(ben, { author: 'sharing', problem_id: problem.id, username: 'ann', verdict: 'WA' })).toEqual([id])
  expect((await ben.get(path)).body).toMatchObject({ source: WRONG, verdict: 'WA', tests: [], judgings: [] })
  expect((await ben.delete(`${path}/sharing`)).status).toBe(403)
  expect((await server.guest.get(path)).status).toBe(401)

  await owner.patch(`/problems/${problem.id}`, { visibility: 'hidden' })
  expect(await seenByBen()).toEqual([404, []])
  await owner.patch(`/problems/${problem.id}`, { visibility: 'public' })
  for (const person of [ann, owner]) {
    await ann.put(`${path}/sharing`)
    expect(await seenByBen()).toEqual([200, [id]])
    expectStatus(await person.delete(`${path}/sharing`), 204)
    expect(await seenByBen()).toEqual([404, []])
  }
})
