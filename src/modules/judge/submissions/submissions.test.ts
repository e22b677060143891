import { describe, expect } from 'vitest'
import {
  enqueueJudging,
  finishWith,
  importProblem,
  RIGHT,
  storeSubmission,
  submitAndWait,
  untilJudged,
  uploadProblem,
  WRONG,
} from '../../../../test/harness/judge.ts'
import { needs } from '../../../../test/harness/needs.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { MAX_SOURCE_BYTES } from '../../../contracts/judge/submissions.ts'
import { MINUTE_MS } from '../../../platform/clock.ts'
import { loadTask } from '../problems/store.ts'
import { judgeSubmission } from './judging.ts'
import { SUBMISSION_RATE } from './submit.ts'

const countsOf = async (person, { id }) => {
  const { submission_count, accepted_count } = (await person.get(`/problems/${id}`)).body
  return [submission_count, accepted_count]
}

describe('judging', () => {
  test('verdicts come with their details, and move the counters and the own status', async ({ server, skip }) => {
    needs(skip, 'gcc')
    const ann = await server.signUp('ann')
    const problem = await importProblem(server)
    const myStatus = async (person) => (await person.get('/problems')).body.items[0].my_status

    expect(await submitAndWait(ann, problem, WRONG)).toMatchObject({
      verdict: 'WA',
      score: 0,
      test_count: 3,
      tests: [{ name: 'sample/1', verdict: 'WA', stdout: '5\n', sample: { input: '2\n', answer: '4\n' } }],
    })
    expect(await myStatus(ann)).toBe('attempted')
    const accepted = await submitAndWait(ann, problem, RIGHT)
    expect(accepted).toMatchObject({ verdict: 'AC', score: 100, source: RIGHT, problem_version: 1 })
    expect(accepted.backend).toMatch(/landlock|bubblewrap/)
    expect(accepted.memory_kb).toBeGreaterThan(0)
    const broken = await submitAndWait(ann, problem, 'int main() { return missing; }', 'c')
    expect(broken).toMatchObject({ verdict: 'CE', time_ms: null, tests: [] })
    expect(broken.compile_output).toContain('missing')

    expect(await countsOf(server.guest, problem)).toEqual([3, 1])
    expect([await myStatus(ann), await myStatus(await server.signUp('ben'))]).toEqual(['solved', null])
  })

  test('a program cannot carry a secret test out in what it prints', async ({ server, skip }) => {
    needs(skip, 'gcc')
    const [ann, admin] = [await server.signUp('ann'), await server.signUp('root', 'admin')]
    const secrets = { 'data/secret/0-hint.in': '987654321\n', 'data/secret/0-hint.ans': '1975308642\n' }
    const echo = "const n = +require('fs').readFileSync(0, 'utf8'); console.error(n); console.log(n === 2 ? 4 : n)"
    const submission = await submitAndWait(ann, await importProblem(server, secrets), echo)
    expect(submission.tests.map(({ verdict, stderr }) => [verdict, stderr])).toEqual([
      ['AC', '2\n'],
      ['WA', null],
    ])
    expect(submission.tests.map(({ reason }) => reason)).toEqual([null, { code: 'secret_mismatch' }])
    expect(JSON.stringify(submission)).not.toMatch(/987654321|1975308642|hint/)
    expect((await admin.get(`/submissions/${submission.id}`)).body.tests[1].name).toBe('secret/0-hint')
  })

  test('once a problem is hidden, an author keeps their source and sees nothing of it', async ({ server, skip }) => {
    needs(skip, 'gcc')
    const [ann, setter] = [await server.signUp('ann'), await server.signUp('sam', 'setter')]
    const problem = await uploadProblem(setter)
    await setter.patch(`/problems/${problem.id}`, { visibility: 'public' })
    const { id } = await submitAndWait(ann, problem, WRONG)
    await setter.patch(`/problems/${problem.id}`, { visibility: 'hidden' })
    expect((await ann.get(`/submissions/${id}`)).body).toMatchObject({ source: WRONG, problem: null, tests: [] })
    expect((await ann.get('/submissions')).body.items).toMatchObject([{ id, verdict: 'WA', problem: null }])
  })

  test('racing submissions, each delivered twice, are each counted once', async ({ server, skip }) => {
    needs(skip, 'gcc')
    const ann = await server.signUp('ann')
    const problem = await importProblem(server)
    const stored = await Promise.all(
      [RIGHT, WRONG, RIGHT].map((source) => storeSubmission(server, ann, problem, source)),
    )
    await Promise.all(stored.flatMap((each) => [enqueueJudging(server, each), enqueueJudging(server, each)]))
    await server.drain()
    expect(await countsOf(ann, problem)).toEqual([3, 2])
  })

  test('verdicts that commit at once are each counted once', async ({ server }) => {
    const ann = await server.signUp('ann')
    const problem = await importProblem(server)
    const stored = await Promise.all(Array.from({ length: 30 }, () => storeSubmission(server, ann, problem)))
    await Promise.all(stored.flatMap((each) => ['AC', 'WA', 'AC'].map((verdict) => finishWith(server, each, verdict))))
    const { items } = (await ann.get('/submissions?limit=100')).body
    expect(await countsOf(ann, problem)).toEqual([30, items.filter(({ verdict }) => verdict === 'AC').length])
  })

  test('a NUL that a program prints is stored and shown', async ({ server, skip }) => {
    needs(skip, 'gcc')
    const [ann, problem] = [await server.signUp('ann'), await importProblem(server)]
    const printed = await submitAndWait(ann, problem, "console.log('a\\0b'); console.error('\\0')")
    expect(printed).toMatchObject({ verdict: 'WA', tests: [{ stdout: 'a\uFFFDb\n', stderr: '\uFFFD\n' }] })
  })

  test('a stop in the middle of judging delays the verdict and does not lose it', async ({ server, skip }) => {
    needs(skip, 'gcc')
    const ann = await server.signUp('ann')
    const problem = await importProblem(server)
    const { body } = await ann.post('/submissions', {
      problem_id: problem.slug,
      language: 'javascript',
      source: 'for (;;);',
    })
    await expect.poll(async () => (await ann.get(`/submissions/${body.id}`)).body.status).not.toBe('queued')
    await server.restart()
    expect((await untilJudged(ann, body.id)).verdict).toBe('TLE')
    expect(await countsOf(ann, problem)).toEqual([1, 0])
  })

  test('a fault of the judge is tried a bounded number of times, then is JE with a cause for admins', async ({
    server,
    skip,
  }) => {
    needs(skip, 'gcc')
    const [ann, admin] = [await server.signUp('ann'), await server.signUp('root', 'admin')]
    const problem = await importProblem(server)
    const submission = await storeSubmission(server, ann, problem)
    const { db, blobs } = server.app.platform
    const lostKey = (await loadTask(db.primary, problem.id, 1)).groups[0].tests[0].input
    await blobs.delete(lostKey)
    await enqueueJudging(server, submission)
    await server.drain()
    expect((await ann.get(`/submissions/${submission.id}`)).body).toMatchObject({ status: 'queued', verdict: null })
    for (let attempt = 1; attempt < judgeSubmission.maxAttempts; attempt++) {
      server.clock.advance(MINUTE_MS)
      await server.drain()
    }
    expect((await ann.get(`/submissions/${submission.id}`)).body).toMatchObject({
      status: 'done',
      verdict: 'JE',
      fault: null,
    })
    expect((await admin.get(`/submissions/${submission.id}`)).body.fault).toContain(`${lostKey} is missing`)
  })

  test('a submission waits for as long as its language does not work, and is then judged', async ({ server, skip }) => {
    needs(skip, 'gcc')
    await server.restart({ TOKIBA_SANDBOX: 'landlock', PATH: '' })
    const submission = await storeSubmission(server, await server.signUp('ann'), await importProblem(server))
    await enqueueJudging(server, submission)
    for (let turn = 0; turn < 2 * judgeSubmission.maxAttempts; turn++) {
      await server.drain()
      server.clock.advance(MINUTE_MS)
    }
    const ann = await server.logIn('ann')
    expect((await ann.get(`/submissions/${submission.id}`)).body).toMatchObject({ status: 'queued', verdict: null })
    await server.restart({ TOKIBA_SANDBOX: 'auto', PATH: process.env.PATH })
    server.clock.advance(MINUTE_MS)
    expect((await untilJudged(ann, submission.id)).verdict).toBe('AC')
  })
})

describe('the live stream', () => {
  test('tells progress and verdict to the author and the owner, and to nobody else', async ({ server, skip }) => {
    needs(skip, 'gcc')
    const [ann, rival] = [await server.signUp('ann'), await server.signUp('rival', 'setter')]
    const owner = await server.signUp('sam', 'setter')
    const problem = await uploadProblem(owner)
    await owner.patch(`/problems/${problem.id}`, { visibility: 'public' })
    const { api_key } = (await ann.post('/me/api-keys', { name: 'not the judge', scopes: ['site:read'] })).body
    const submission = await storeSubmission(server, ann, problem)
    const [marker] = server.apps.map(({ live }) => live.defineTopic('marker', async () => true))
    const listeners = [ann, owner, rival, server.as({ 'x-api-key': api_key })]
    const streams = await Promise.all(listeners.map((person) => person.live(`submission:${submission.id}`, 'marker:1')))

    await enqueueJudging(server, submission)
    await server.drain()
    for (const { events } of streams.slice(0, 2)) await expect.poll(() => events.at(-1)?.data.status).toBe('done')
    marker.publish('1', 'end')
    for (const { events } of streams) await expect.poll(() => events.at(-1)?.data).toBe('end')

    const heard = streams.map(({ events }) => events.slice(0, -1).map(({ data }) => data))
    expect(heard[0].slice(0, 2)).toEqual([
      { status: 'compiling' },
      { status: 'running', tests_done: 0, tests_total: 3 },
    ])
    expect(heard[0].at(-1)).toEqual({ status: 'done', verdict: 'AC', score: 100 })
    expect(heard.slice(1)).toEqual([heard[0], [], []])
  })
})

describe('submitting', () => {
  test('bad input is refused with its field, and nothing is stored', async ({ server }) => {
    const ann = await server.signUp('ann')
    const good = { problem_id: (await importProblem(server)).id, language: 'javascript', source: RIGHT }
    const refusal = async (change) => (await ann.post('/submissions', { ...good, ...change })).body
    const fieldOf = async (change) => (await refusal(change)).errors.map(({ field, code }) => `${field} ${code}`)
    expect(await fieldOf({ language: 'cobol' })).toEqual(['language language_unavailable'])
    expect(await fieldOf({ source: 'a\0' })).toEqual(['source invalid_character'])
    expect(await fieldOf({ source: '' })).toEqual(['source required'])
    expect(await fieldOf({ source: 'あ'.repeat(MAX_SOURCE_BYTES / 2) })).toEqual(['source source_too_large'])
    expect(await refusal({ problem_id: 'nothing' })).toMatchObject({ status: 404, code: 'problem_not_found' })
    expect(await refusal({ contest_id: 'finals' })).toMatchObject({ status: 404, code: 'contest_not_found' })
    expect((await ann.get('/submissions')).body.items).toEqual([])
  })

  test('with no sandbox, no language is offered or taken, and admins are told why', async () => {
    const server = await startTestServer({ TOKIBA_SANDBOX: 'portable' })
    const admin = await server.signUp('root', 'admin')
    const { id } = await importProblem(server)
    expect((await server.guest.get('/languages')).body.items.map(({ id }) => id)).not.toContain('c')
    const refused = await admin.post('/submissions', { problem_id: id, language: 'c', source: 'int main() {}' })
    expect(refused.body).toMatchObject({ status: 422, errors: [{ field: 'language' }] })
    const { languages } = (await admin.get('/admin/judge')).body.workers.find(({ sandbox }) => sandbox)
    expect(languages.find((language) => language.id === 'c')).toMatchObject({
      available: false,
      reason: expect.stringContaining('TOKIBA_SANDBOX'),
    })
  })

  test("one account's flood is refused, and holds nobody else up", async ({ server }) => {
    const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
    const send = (person) => person.post('/submissions', { problem_id: 'none', language: 'c', source: 'x' })
    const statuses = []
    while (!statuses.includes(429) && statuses.length < 3 * SUBMISSION_RATE.allowed) {
      statuses.push(...(await Promise.all(Array.from({ length: 20 }, async () => (await send(ann)).status))))
    }
    expect(statuses.indexOf(429)).toBeGreaterThanOrEqual(SUBMISSION_RATE.allowed)
    expect((await send(ben)).status).toBe(404)
  })

  test("the list holds one's own, newest first, paged and by problem", async ({ server }) => {
    const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
    const [first, second] = [await importProblem(server), await importProblem(server, {}, { name: 'other' })]
    const ids = []
    for (const problem of [first, second, first]) ids.push((await storeSubmission(server, ann, problem)).id)
    await storeSubmission(server, ben, first)
    const listed = async (query) => (await ann.get(`/submissions?${query}`)).body.items.map(({ id }) => id)
    expect(await listed('limit=2')).toEqual([ids[2], ids[1]])
    expect(await listed(`cursor=${(await ann.get('/submissions?limit=2')).body.next_cursor}`)).toEqual([ids[0]])
    expect(await listed('problem_id=doubling')).toEqual([ids[2], ids[0]])
  })
})
