import { expect } from 'vitest'
import { expectStatus } from '../../../test/harness/client.ts'
import { MINUTE, storeContest } from '../../../test/harness/contests.ts'
import { storeCourse } from '../../../test/harness/courses.ts'
import { storeExam } from '../../../test/harness/exams.ts'
import { publish } from '../../../test/harness/feed.ts'
import { importProblem, storeJudged } from '../../../test/harness/judge.ts'
import { itemsAt, pass, rescan, SAFETY, takeDownPath } from '../../../test/harness/link-safety.ts'
import { addLinks, BROWSER, follow, keysListed, shorten } from '../../../test/harness/links.ts'
import { scanQr } from '../../../test/harness/qr.ts'
import { test } from '../../../test/harness/server.ts'
import { shareKeys } from '../../modules/links/shares/keys.ts'

const ask = (person, kind, id) => person.post('/shares', { kind, id })
const share = async (person, kind, id) => expectStatus(await ask(person, kind, id), 200)

test('a thing has one short link, which is nobody’s, names no title and outlives a move', async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  const problem = await importProblem(server)
  const path = `/app/problems/${problem.id}`
  const askers = [ann, ben, server.guest, ann]
  const shares = await Promise.all(askers.map((each, at) => share(each, 'problem', at % 2 ? problem.slug : problem.id)))
  const [{ short_key, short_url, url }] = shares
  expect(shares.map((each) => each.short_key)).toEqual(askers.map(() => short_key))
  expect(short_key).toMatch(/^[2-9a-z]{8}$/)
  expect([new URL(short_url).pathname, new URL(url).pathname]).toEqual([`/${short_key}`, path])
  expect(await follow(server, short_key)).toBe(path)
  const preview = expectStatus(await server.guest.get(`//${short_key}+`, { ...BROWSER, accept: 'text/html' }), 200)
  expect(preview).toContain(path)
  expect(preview).not.toMatch(new RegExp(`${problem.slug}|${problem.title}`, 'i'))

  for (const person of [ann, ben]) {
    expect(await keysListed(person)).toEqual([])
    expectStatus(await person.patch(`/links/${short_key}`, { url: 'https://example.org/' }), 404)
    expectStatus(await person.delete(`/links/${short_key}`), 404)
  }

  await server.restart({ TOKIBA_PUBLIC_URL: 'https://new.example' })
  expect(await follow(server, short_key)).toBe(path)
  const moved = `https://new.example/${short_key}`
  expect(await share(server.guest, 'problem', problem.id)).toEqual({
    short_key,
    short_url: moved,
    url: `https://new.example${path}`,
  })
  const image = expectStatus(await (await server.logIn('ben')).get(`/links/${short_key}/qr`), 200)
  expect((await scanQr(Buffer.from(image))).text).toBe(moved)
})

test('a key that another link holds is passed over', async ({ server }) => {
  const ann = await server.signUp('ann')
  const post = await publish(ann, 'hello')
  const target = `/app/feed/posts/${post.id}`
  const first = shareKeys(server.app.platform.key('share keys'), false).draw({ target }, 0)
  await addLinks(server, ann, [{ short_key: first }])
  const { short_key } = await share(ann, 'post', post.id)
  expect(short_key).not.toBe(first)
  expect(await follow(server, short_key)).toBe(target)
  expect((await share(ann, 'post', post.id)).short_key).toBe(short_key)
})

test('what is hidden is refused like what is missing, even once it has a link, and with the judge off', async ({
  server,
}) => {
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  const problem = await importProblem(server, {}, { visibility: 'hidden' })
  const about = expectStatus(await root.post('/posts', { text: 'hint', subject: `problem:${problem.id}` }), 201)
  const hidden = [
    ['problem', problem.id, `/problems/${problem.id}`],
    ['problem', problem.slug],
    ['contest', (await storeContest(server, root, { is_published: 0 })).id],
    ['contest', (await storeContest(server, root, { entry: 'invitation' })).id],
    ['course_invitation', (await storeCourse(server, root, { students: [ann], join_code: 'ABCDEFGHJKMN' })).id],
    ['post', (await publish(root, 'for my followers', 'followers')).id],
    ['post', about.id, `/posts/${about.id}`],
  ]
  const answerTo = async (person, kind, id) => {
    const { code, detail } = expectStatus(await ask(person, kind, id), 404)
    return { code, detail }
  }
  const missing = await answerTo(ann, 'problem', 'nothing')
  for (const [kind, id, route] of hidden) {
    const { short_key } = await share(root, kind, id)
    for (const person of [ann, server.guest]) expect(await answerTo(person, kind, id)).toEqual(missing)
    expect(await follow(server, short_key)).toMatch(/^\/app\//)
    if (route) expectStatus(await ann.get(route), 404)
  }
  const { api_key } = expectStatus(
    await root.post('/me/api-keys', { name: 'links', scopes: ['links:read', 'links:write'] }),
    201,
  )
  expectStatus(await ask(server.as({ 'x-api-key': api_key }), 'problem', problem.id), 403)
  expectStatus(await ask(ann, 'page', '/app/admin'), 422)

  await server.restart({ TOKIBA_MODULES: 'feed,links' })
  for (const [kind, id] of hidden) expect(await answerTo(server.guest, kind, id)).toEqual(missing)
  await server.restart({ TOKIBA_MODULES: 'judge,feed' })
  expectStatus(await ask(server.guest, 'problem', problem.id), 404)
})

test('an invitation’s link is worth only its code', async ({ server }) => {
  const [teacher, ann] = [await server.signUp('teacher', 'setter'), await server.signUp('ann')]
  const course = await storeCourse(server, teacher, { join_code: 'ABCDEFGHJKMN' })
  const old = await share(teacher, 'course_invitation', course.id)
  expect(old.short_key).toHaveLength(13)
  const codeAt = async ({ short_key }) => (await follow(server, short_key)).replace('/app/courses/join#', '')
  const { code } = expectStatus(await teacher.post(`/courses/${course.id}/join-code`), 200)
  expect(await codeAt(await share(teacher, 'course_invitation', course.id))).toBe(code)
  expect(await codeAt(old)).toBe('ABCDEFGHJKMN')
  expectStatus(await ann.post('/courses/join/preview', { code: await codeAt(old) }), 404)
  expectStatus(await teacher.delete(`/courses/${course.id}/join-code`), 200)
  expectStatus(await ask(teacher, 'course_invitation', course.id), 404)
})

test('a shared solution rests while a contest or an exam uses its problem', async ({ server }) => {
  const [root, ann, ben] = [
    await server.signUp('root', 'admin'),
    await server.signUp('ann'),
    await server.signUp('ben'),
  ]
  const problem = await importProblem(server)
  const { id } = await storeJudged(server, ann, problem, 'AC')
  const reach = async () => [
    (await ben.get(`/submissions/${id}`)).status,
    (await ask(ben, 'submission', id)).status,
    (await itemsAt(ben, '/submissions?author=sharing')).length,
  ]
  expectStatus(await ask(ann, 'submission', id), 404)
  expectStatus(await ann.put(`/submissions/${id}/sharing`), 204)
  expect(await reach()).toEqual([200, 200, 1])
  expectStatus(await ask(server.guest, 'submission', id), 404)

  const events = [
    () => storeContest(server, root, { problems: [problem], ends_at: server.clock.now() + 10 * MINUTE }),
    async () => storeExam(server, await storeCourse(server, root), [problem]),
  ]
  for (const begin of events) {
    await begin()
    expect(await reach()).toEqual([404, 404, 0])
    expect(expectStatus(await ann.put(`/submissions/${id}/sharing`), 409).code).toBe('problem_in_play')
    expectStatus(await ann.get(`/submissions/${id}`), 200)
    await pass(server, 11 * MINUTE, root, ann, ben)
    expect(await reach()).toEqual([200, 200, 1])
  }
})

test("a package's open solutions close while a contest or an exam uses the problem", async ({ server }) => {
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  const problem = await importProblem(server, { 'submissions/accepted/model.js': 'console.log(4)' })
  const path = `/problems/${problem.id}`
  expectStatus(await root.patch(path, { are_solutions_open: true }), 200)
  const [{ id }] = expectStatus(await ann.get(`${path}/solutions`), 200).items
  async function reach(person) {
    const statuses = []
    for (const tail of ['solutions', `solutions/${id}`]) statuses.push((await person.get(`${path}/${tail}`)).status)
    return [...statuses, (await person.get(path)).body.are_solutions_open]
  }
  for (const begin of [
    () => storeContest(server, root, { problems: [problem], ends_at: server.clock.now() + 10 * MINUTE }),
    async () => storeExam(server, await storeCourse(server, root), [problem]),
  ]) {
    await begin()
    for (const person of [server.guest, ann]) expect(await reach(person)).toEqual([404, 404, false])
    expect(await reach(root)).toEqual([200, 200, true])
    await pass(server, 11 * MINUTE, root, ann)
    expect(await reach(ann)).toEqual([200, 200, true])
    expectStatus(await ann.get(`${path}/package`), 404)
  }
})

test('closed solutions take no place on a page, and are no cursor', async ({ server }) => {
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  const [free, used] = [await importProblem(server), await importProblem(server, {}, { name: 'other' })]
  const ids = []
  for (const problem of [used, free, free, used, used]) {
    server.clock.advance(10)
    ids.push((await storeJudged(server, ann, problem, 'AC')).id)
    expectStatus(await ann.put(`/submissions/${ids.at(-1)}/sharing`), 204)
  }
  await storeContest(server, root, { problems: [used] })
  const page = async (query = '') => expectStatus(await ann.get(`/submissions?author=sharing&limit=1${query}`), 200)
  const first = await page()
  expect(first.items).toMatchObject([{ id: ids[2] }])
  expect(await page(`&cursor=${first.next_cursor}`)).toMatchObject({ items: [{ id: ids[1] }], next_cursor: null })
})

test('the safety checks pass a share over, and an admin can take it down for good', async ({ server }) => {
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  const post = await publish(ann, 'hello')
  const path = `/app/feed/posts/${post.id}`
  const { short_key } = await share(ann, 'post', post.id)
  const bad = await shorten(ann, { url: 'https://bad.example/' })
  expectStatus(await root.put(`${SAFETY}/hosts/bad.example`, { reason: 'fraud' }), 204)
  await rescan(server, root)
  expect([await follow(server, short_key), await follow(server, bad.short_key)]).toEqual([path, 410])
  expect(await itemsAt(root, `${SAFETY}/links?q=${short_key}`)).toMatchObject([{ targets: [path], owner: null }])

  expectStatus(await root.put(takeDownPath(short_key), { reason: 'spam' }), 204)
  expect(await follow(server, short_key)).toBe(410)
  expect(await share(ann, 'post', post.id)).toMatchObject({ short_url: null, short_key: null })
})
