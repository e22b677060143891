import { expect, test } from 'vitest'
import { expectStatus } from '../harness/client.ts'
import { MINUTE, storeContest, storeContestSubmission, storeEntrant } from '../harness/contests.ts'
import { storeCourse } from '../harness/courses.ts'
import { storeExam } from '../harness/exams.ts'
import { follow, publish } from '../harness/feed.ts'
import { comment, upload } from '../harness/feed-posts.ts'
import { finishWith, importProblem } from '../harness/judge.ts'
import { differences, holding, PACKAGE, PLANTED, walkAs } from '../harness/leaks.ts'
import { requestsFor } from '../harness/route-walk.ts'
import { startTestServer } from '../harness/server.ts'
import { addService } from '../harness/service.ts'
import { postAbout } from '../harness/spoilers.ts'

const LONG = { timeout: 360_000 }
const SHUT = ['hidden', 'contest', 'exam', 'restricted']

const named = (name) => ({
  'problem.yaml': `problem_format_version: 2025-09\nname: ${name}\nlimits:\n  time_limit: 1\n`,
})

/** Every part of the post holds the text. It names the reader, in a comment too. */
async function plant(author, problem, text, more) {
  const media_ids = [(await upload(author, undefined, text)).id]
  const post = await postAbout(author, problem, `${text} @rita`, { media_ids, metadata: { text }, ...more })
  return { ...post, comment: await comment(author, post, `${text} @rita`) }
}

/** Every documented route that can be given a post, an image, the author or a problem, and every list without an id. */
async function probesFor(server, author, posts, problems) {
  const requests = await requestsFor(server, {
    after: {
      ...{ posts: posts.map(({ id }) => id), media: posts.map(({ media }) => media[0].id) },
      ...{ comments: [posts[0].comment.id], users: [author.id], solvers: [author.username] },
      problems: [problems[0].id],
    },
    named: { subject: problems.map(({ id }) => `problem:${id}`), since: ['2020-01-01T00:00:00Z'], q: ['planted'] },
    queries: { '/users/{id}/posts': ['?limit=1'], '/feed': ['?order=latest&limit=1'] },
  })
  return requests.filter(
    ({ method, path }) =>
      !/\/x\b|^\/(live|openapi|docs|auth|admin|service|me\/export)/.test(path) &&
      (method === 'GET' || /^\/(posts|media)\//.test(path)),
  )
}

const readsOf = (requests) => requests.filter(({ method }) => method === 'GET')

/** A scroll's cursor is new each time, but whether there is one, and its length, must not differ. */
async function steadyWalk(server, viewers, requests) {
  const answers = await walkAs(server, viewers, requests, { text: 'Hello', reason: 'spam' })
  const steady = (answer) => answer.replace(/(?<="next_cursor":")[^"]*/, (cursor) => cursor.length)
  return Object.fromEntries(Object.entries(answers).map(([request, answer]) => [request, steady(answer)]))
}

const concernsFeed = (request) => / \/(posts|media|feed|users|notifications)/.test(request)
const ofFeed = (answers) => Object.fromEntries(Object.entries(answers).filter(([request]) => concernsFeed(request)))

test('a post that is shut answers as a deleted one on every route, also with the judge off', LONG, async () => {
  const server = await startTestServer({ TOKIBA_RATE_LIMITS: 'off' })
  const [author, rita, root] = [
    await server.signUp('ann'),
    await server.signUp('rita'),
    await server.signUp('root', 'admin'),
  ]
  const app = await (await addService(server)).addUser('apprentice')
  for (const reader of [rita, app]) await follow(reader, author)
  const problems = [await importProblem(server, PACKAGE, { name: 'hidden' })]
  for (const name of SHUT.slice(1)) problems.push(await importProblem(server, named(`P${name.length}`), { name }))
  const posts = []
  for (const [at, name] of SHUT.entries())
    posts.push(await plant(author, problems[at], `planted-${name}`, { is_spoiler: false }))
  server.clock.advance(10)
  await publish(author, 'Plain')
  await server.drain()
  const nowMs = server.clock.now()
  server.clock.now = () => nowMs

  const planted = { title: PLANTED.title }
  for (const [at, name] of SHUT.entries())
    Object.assign(planted, { [name]: `planted-${name}`, [`${name} id`]: posts[at].id })
  const kinds = Object.keys(planted)
  const requests = await probesFor(server, author, posts, problems)
  const feedReads = readsOf(requests).filter(({ path }) => concernsFeed(` ${path}`))
  const open = await steadyWalk(server, { rita }, feedReads)
  expect(kinds.filter((kind) => holding(open, [kind], planted).length === 0)).toEqual([])
  expect(open['rita: GET /notifications']).toContain(posts[0].id)

  expectStatus(await root.patch(`/problems/${problems[0].id}`, { visibility: 'hidden' }), 200)
  await storeContest(server, root, { problems: [problems[1]] })
  await storeExam(server, await storeCourse(server, root), [problems[2]])
  expectStatus(await author.patch(`/posts/${posts[3].id}`, { visibility: 'private' }), 200)
  await server.drain()
  const viewers = { guest: server.guest, rita, app }
  // An error may repeat the address that was asked for.
  const leaks = (answers) =>
    holding(answers, kinds, planted).filter(
      (leak) => !posts.some(({ id }, at) => leak.startsWith(`${SHUT[at]} id`) && leak.includes(id)),
    )
  const shut = await steadyWalk(server, viewers, requests)
  expect(leaks(shut)).toEqual([])

  await server.restart({ TOKIBA_MODULES: 'feed,links' })
  const withoutJudge = await steadyWalk(server, { ...viewers, root }, feedReads)
  expect(leaks(withoutJudge)).toEqual([])
  expect((await author.get(`/posts/${posts[0].id}`)).body).toMatchObject({ text: posts[0].text, about: null })

  await server.restart({ TOKIBA_MODULES: 'judge,feed,links' })
  for (const { id } of posts) expectStatus(await author.delete(`/posts/${id}`), 204)
  await server.drain()
  const feedRequests = requests.filter(({ path }) => concernsFeed(` ${path}`))
  expect(differences(ofFeed(shut), await steadyWalk(server, viewers, feedRequests))).toEqual([])
})

test('no route sends a spoiler unasked, and no cover tells a frozen verdict', LONG, async () => {
  const server = await startTestServer({ TOKIBA_RATE_LIMITS: 'off' })
  const [author, rita, root] = [
    await server.signUp('ann'),
    await server.signUp('rita'),
    await server.signUp('root', 'admin'),
  ]
  const app = await (await addService(server)).addUser('apprentice')
  for (const reader of [rita, app]) await follow(reader, author)
  const problem = await importProblem(server)
  const post = await plant(author, problem, 'planted-spoiler')
  const starts_at = server.clock.now() - 301 * MINUTE
  const contest = await storeContest(server, root, {
    problems: [problem],
    starts_at,
    freezes_at: starts_at + 240 * MINUTE,
  })
  const entrant = await storeEntrant(server, contest, 'Rita', { members: [rita] })
  const run = await storeContestSubmission(server, contest, entrant, rita, 'A', 250)
  await server.drain()
  const nowMs = server.clock.now()
  server.clock.now = () => nowMs

  const planted = { text: 'planted-spoiler', image: post.media[0].id }
  const requests = readsOf(await probesFor(server, author, [post], [problem])).filter(
    ({ path }) => !path.includes('reveal'),
  )
  const viewers = { guest: server.guest, rita, app }
  const sent = (answers) =>
    holding(answers, ['text', 'image'], planted).filter((leak) => !/^image.*\/media\//.test(leak))
  const pending = await steadyWalk(server, viewers, requests)
  expect(pending['rita: GET /feed']).toContain('"is_covered":true')
  expect(pending[`rita: GET /media/${planted.image}`]).toMatch(/^403/)
  expect(sent(pending)).toEqual([])

  await finishWith(server, run, 'AC')
  await server.drain()
  const feedReads = requests.filter(({ path }) => concernsFeed(` ${path}`))
  expect(differences(ofFeed(pending), await steadyWalk(server, viewers, feedReads))).toEqual([])

  await server.restart({ TOKIBA_MODULES: 'feed,links' })
  expect(sent(await steadyWalk(server, viewers, feedReads))).toEqual([])
  await server.restart({ TOKIBA_MODULES: 'judge,feed,links' })
  expect((await root.post(`/contests/${contest.id}/thaw`)).status).toBeLessThan(300)
  await server.drain()
  expect((await rita.get(`/posts/${post.id}`)).body).toMatchObject({ is_covered: false, text: post.text })
})
