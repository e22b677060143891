import { expect, vi } from 'vitest'
import { storeTry } from '../../../../test/harness/assignments.ts'
import { expectStatus } from '../../../../test/harness/client.ts'
import { judgeOf } from '../../../../test/harness/contests.ts'
import { DAY, storeAssignment, storeCourse, storeMember } from '../../../../test/harness/courses.ts'
import { importProblem } from '../../../../test/harness/judge.ts'
import { test } from '../../../../test/harness/server.ts'
import {
  assignmentWithCopy,
  COPY,
  contestWithCopy,
  ORIGINAL,
  OTHER,
  runCheck,
  sourceOf,
} from '../../../../test/harness/similarity.ts'
import { checkHandler, pruneChecks } from './checking.ts'
import { compare } from './matching/compare.ts'
import { fingerprint } from './matching/fingerprints.ts'

const { signal } = new AbortController()
const names = (pairs) => pairs.map(({ first, second }) => `${first.author.name} ${second.author.name}`)
const rowsOf = (server, table) => judgeOf(server).db.primary.selectFrom(table).selectAll().execute()

async function signUpAll(server, ...usernames) {
  const people = []
  for (const username of usernames) people.push(await server.signUp(username))
  return people
}

test('staff find, page, search and read the pairs of an assignment, and a template removes them', async ({
  server,
}) => {
  const [tess, ann, ben, cat] = await signUpAll(server, 'tess', 'ann', 'ben', 'cat')
  const { course, assignment, path, problemId } = await assignmentWithCopy(server, tess, ann, ben)
  await storeMember(server, course, cat, 'student', { name: 'サトウ' })
  const source = `${ORIGINAL.source}int extra(int z) { return z * z % 7 - z / 3; }`.replaceAll('\n', '\r\n')
  await storeTry(server, assignment, cat, 'A', 'WA', OTHER)
  await storeTry(server, assignment, cat, 'A', 'WA', { language: 'cpp', source })
  // Other code that is sent afterwards does not hide the copy that earned the mark.
  await storeTry(server, assignment, ben, 'A', 'AC', OTHER)
  const read = async (suffix) => expectStatus(await tess.get(path + suffix), 200)
  expect(await read('')).toMatchObject({ check: null, problems: [{ label: 'A', compared_count: null }] })

  const pairs = await runCheck(server, tess, path)
  expect(names(pairs).toSorted()).toEqual(['ann ben', 'ann サトウ', 'ben サトウ'])
  expect(pairs.map(({ score }) => score)).toEqual(pairs.map(({ score }) => score).toSorted((a, b) => b - a))
  expect(await read('')).toMatchObject({
    check: { status: 'done', progress: 1 },
    problems: [{ compared_count: 3, pair_count: 3, is_cut: false }],
  })
  const page = await read('/pairs?limit=2')
  expect([...page.items, ...(await read(`/pairs?cursor=${page.next_cursor}`)).items]).toEqual(pairs)
  const found = (await read(`/pairs?q=${encodeURIComponent('さとう')}&problem_id=${problemId}`)).items
  expect(names(found).toSorted()).toEqual(['ann サトウ', 'ben サトウ'])
  expect((await read('/pairs?problem_id=other')).items).toEqual([])
  expect((await tess.get(`${path}/pairs?cursor=what`)).status).toBe(422)
  const { first, second, matches } = await read(`/pairs/${found.find(({ first }) => first.author.id === ann.id).id}`)
  const texts = ({ source }, side) => matches.map((match) => source.slice(match[side].from, match[side].to))
  expect(texts(second, 'second')).toEqual(texts(first, 'first'))
  expect(texts(first, 'first').join()).toContain('scanf')

  const templates = [sourceOf(ORIGINAL)]
  expectStatus(await tess.put(`${path}/templates/${problemId}`, { templates }), 200)
  expect(await read(`/templates/${problemId}`)).toEqual({ templates })
  expect(await runCheck(server, tess, path)).toEqual([])
  expect((await tess.get(`${path}/pairs/${pairs[0].id}`)).body.code).toBe('similar_pair_not_found')

  await pruneChecks(judgeOf(server), signal)
  expect(await rowsOf(server, 'similarity_pairs')).toEqual([])
  expect(await rowsOf(server, 'similarity_checks')).toHaveLength(1)
  await pruneChecks({ ...judgeOf(server), clock: { now: () => server.clock.now() + 366 * DAY } }, signal)
  expect(await rowsOf(server, 'similarity_checks')).toEqual([])
})

test("a jury's check names entrants, skips ignored runs, and is not reached through another subject", async ({
  server,
}) => {
  const [jude, ann] = await signUpAll(server, 'jude', 'ann')
  const { contest, copy, path, problemId } = await contestWithCopy(server, jude, ann)
  const pairs = await runCheck(server, jude, path)
  expect(names(pairs)).toEqual(['Owls Bats'])
  expect((await jude.get(`${path}/pairs?q=bat`)).body.items).toEqual(pairs)

  const own = await storeAssignment(server, await storeCourse(server, ann), [])
  const elsewhere = `/assignments/${own.id}/similarity`
  expect(await runCheck(server, ann, elsewhere)).toEqual([])
  expect((await ann.get(`${elsewhere}/pairs/${pairs[0].id}`)).status).toBe(404)
  expect((await ann.put(`${elsewhere}/templates/${problemId}`, { templates: [] })).status).toBe(404)

  expectStatus(await jude.post(`/contests/${contest.id}/jury/runs/${copy.id}/ignore`, { reason: 'A test' }), 200)
  expect(await runCheck(server, jude, path)).toEqual([])
})

test('one check runs at a time, and goes on after a failure with nothing done twice', async ({ server }) => {
  await server.stopJobs()
  const [tess, ann, ben] = await signUpAll(server, 'tess', 'ann', 'ben')
  const problems = [await importProblem(server), await importProblem(server, {}, { name: 'second' })]
  const assignment = await storeAssignment(server, await storeCourse(server, tess, { students: [ann, ben] }), problems)
  for (const label of 'AB') {
    await storeTry(server, assignment, ann, label, 'AC', sourceOf(ORIGINAL))
    await storeTry(server, assignment, ben, label, 'AC', sourceOf(COPY))
  }
  const path = `/assignments/${assignment.id}/similarity`
  const starts = await Promise.all([tess.post(path), tess.post(path)])
  expect(starts.map(({ status }) => status).toSorted()).toEqual([202, 409])

  const judge = judgeOf(server)
  const check = async () => (await tess.get(path)).body.check
  const payload = { checkId: (await check()).id }
  const calls = { fingerprintAll: (sources) => sources.map(fingerprint), compare }
  const call = vi.fn(async (name, ...given) => calls[name](...given))
  const handler = checkHandler(judge, { call })
  await handler.run(payload, { signal })
  expect(await check()).toMatchObject({ status: 'running', progress: 0.5 })

  call.mockRejectedValueOnce(new Error('The worker thread ended'))
  await expect(handler.run(payload, { signal })).rejects.toThrow('ended')
  await judge.db.transaction((tx) => handler.onDead(tx, payload))
  expect((await check()).status).toBe('failed')
  await judge.db.transaction((tx) => handler.onRetry(tx, payload))
  await Promise.all([handler.run(payload, { signal }), handler.run(payload, { signal })])
  await handler.run(payload, { signal })
  expect((await check()).status).toBe('done')
  const pairs = (await tess.get(`${path}/pairs`)).body.items
  expect(pairs.map(({ problem }) => problem.label).toSorted()).toEqual(['A', 'B'])
})
