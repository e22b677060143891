import { expect } from 'vitest'
import { readCards } from '../../../test/harness/activity.ts'
import { expectStatus } from '../../../test/harness/client.ts'
import { judgeOf, storeContest, storeEntrant } from '../../../test/harness/contests.ts'
import { DAY, storeAssignment, storeCourse } from '../../../test/harness/courses.ts'
import { addDomain, addVerifiedDomain, followOn, HOST, share } from '../../../test/harness/domains.ts'
import { publish, rowsOf } from '../../../test/harness/feed.ts'
import { comment } from '../../../test/harness/feed-posts.ts'
import { fill, finishErasing, MARK, ok } from '../../../test/harness/filled-site.ts'
import { countsOf, enqueueJudging, finishWith, importProblem, storeSubmission } from '../../../test/harness/judge.ts'
import { shorten, TARGET, follow as visit } from '../../../test/harness/links.ts'
import { deleteSelf, exportOf, searchTables } from '../../../test/harness/privacy.ts'
import { test } from '../../../test/harness/server.ts'
import { insertJudging } from '../../modules/judge/submissions/store.ts'

/** A new table that refers to people must erase them, or be named here and in docs/privacy.md. */
const KEEP_THE_ID = [
  ...['users', 'audit_entries', 'posts', 'senders', 'affinities', 'links', 'link_changes', 'submissions', 'solvers'],
  ...['contest_members', 'contest_clarifications', 'course_members', 'course_board_changes', 'assignment_tries'],
  'impressions',
]

test('a deletion leaves nothing of theirs in any table', async ({ server }) => {
  const { zelda, ben, root, post, spoiler, bens, problem, practice, course, contest } = await fill(server)

  const results = async (admin) => ({
    board: (await ok(admin.get(`/contests/${contest.id}/scoreboard`))).items.map(({ rank, solved }) => [rank, solved]),
    points: (await ok(admin.get(`/courses/${course.id}/gradebook`))).items.map(({ total }) => total.points).sort(),
    counts: await countsOf(admin, problem),
  })
  const before = await results(root)
  expect(before.board).toEqual([[1, 1]])
  const blobs = (await rowsOf(server, 'images')).flatMap((image) => [image.full_key, image.preview_key])
  expect(blobs).toHaveLength(4)
  expect((await searchTables(server, MARK)).length).toBeGreaterThan(25)

  await server.stopJobs()
  await ok(root.post(`/admin/users/${zelda.id}/deletion`, { reason: 'Asked by letter' }))
  expectStatus(await zelda.get('/me'), 401)
  for (const { id } of [post, spoiler]) expectStatus(await ben.get(`/posts/${id}?reveal=true`), 404)
  expectStatus(await ben.get(`/submissions/${practice.id}`), 404)
  for (const _ of server.apps) expect(await visit(server, 'printed')).toBe(410)
  expect(await followOn(server, 'own.example.com', 'mine')).toBe(410)
  const lists = ['/feed', `/posts/${bens.id}/comments`, '/users/me/followers', `/contests/${contest.id}/scoreboard`]
  for (const path of lists) expect(JSON.stringify(await ok(ben.get(path))), path).not.toMatch(MARK)
  for (const path of ['/admin/users', `/courses/${course.id}/gradebook`]) {
    expect(JSON.stringify(await ok(root.get(path))), path).not.toMatch(MARK)
  }

  await server.restart()
  await finishErasing(server)
  expect(await searchTables(server, MARK)).toEqual([])
  const tables = (await searchTables(server, new RegExp(zelda.id))).map((place) => place.split('.')[0])
  expect(tables.filter((table) => !KEEP_THE_ID.includes(table))).toEqual([])
  for (const row of await rowsOf(server, 'impressions')) expect(row.viewer_id).toBe(ben.id)
  for (const key of blobs) expect(await server.app.platform.blobs.read(key)).toBeUndefined()

  const [admin, friend] = [await server.logIn('root'), await server.logIn('ben')]
  expect(await ok(friend.get(`/posts/${bens.id}`))).toMatchObject({ like_count: 0, comment_count: 0 })
  expect(await readCards(server, friend)).toEqual([null])
  expect(await ok(friend.get('/users/me'))).toMatchObject({ follower_count: 0, following_count: 0 })
  expectStatus(await friend.post('/shorten', { url: TARGET, custom_alias: 'printed' }), 409)
  expect(await ok(admin.get(`/submissions/${practice.id}`))).toMatchObject({ source: '', verdict: 'AC' })
  await ok(admin.post('/rejudges', { problem_id: problem.id }))
  await server.drain()
  expect(await rowsOf(server, 'judgings')).toHaveLength(4)
  expect(await results(admin)).toEqual(before)
})

test('a module that is off is named in the export, and erases when it is back', async ({ server }) => {
  const { zelda, contest } = await fill(server)
  await server.restart({ TOKIBA_MODULES: 'feed' })
  const files = await exportOf(server, zelda)
  expect(files['README.txt']).toContain('NOT INCLUDED: judge, links.')
  expect(Object.keys(files).filter((path) => /^(judge|links)/.test(path))).toEqual([])
  await deleteSelf(zelda)
  await finishErasing(server)
  expect(await searchTables(server, MARK)).toEqual(
    expect.arrayContaining(['links.target', 'submission_sources.source']),
  )

  await server.restart({ TOKIBA_MODULES: 'judge,feed,links', TOKIBA_QUEUES: 'judge' })
  expect(await visit(server, 'printed')).toBe(410)
  expect(JSON.stringify(await ok(server.guest.get(`/contests/${contest.id}/scoreboard`)))).not.toMatch(MARK)
  expect(await searchTables(server, MARK)).toContain('links.target')
  await server.restart({ TOKIBA_QUEUES: undefined })
  await finishErasing(server)
  expect(await searchTables(server, MARK)).toEqual([])
})

test('no reminder is stored for a deleted student or entrant', async ({ server }) => {
  const [zelda, ben] = [await server.signUp('zelda'), await server.signUp('ben')]
  const root = await server.signUp('root', 'admin')
  const at = server.clock.now() + 2 * DAY
  const course = await storeCourse(server, root, { students: [zelda, ben] })
  await storeAssignment(server, course, [await importProblem(server)], { due_at: at })
  const contest = await storeContest(server, root, { starts_at: at, ends_at: at + DAY })
  await storeEntrant(server, contest, 'Owls', { members: [zelda, ben] })
  await deleteSelf(zelda)
  await finishErasing(server)
  server.clock.advance(at - server.clock.now() - 30 * 60_000)
  await server.drain()
  expect((await rowsOf(server, 'notifications')).map(({ user_id }) => user_id)).toEqual([ben.id, ben.id])
})

test('deciding the report of a deleted post or comment copies none of it to the audit log', async ({ server }) => {
  const [zelda, root] = [await server.signUp('zelda'), await server.signUp('root', 'admin')]
  const post = await publish(zelda, 'zelda post')
  const path = `/posts/${post.id}`
  const remark = await comment(zelda, post, 'zelda comment')
  for (const reported of [path, `${path}/comments/${remark.id}`]) {
    await ok(server.guest.post(`${reported}/reports`, { reason: 'spam' }))
  }
  await ok(zelda.delete(path))
  await server.drain()
  const [first, second] = (await ok(root.get('/admin/reports'))).items
  await ok(root.post(`/admin/reports/${first.id}/uphold`, { reason: 'Spam' }))
  await ok(root.post(`/admin/reports/${second.id}/dismiss`))
  expect((await ok(root.get('/admin/audit'))).items.slice(0, 2)).toMatchObject(
    Array(2).fill({ subject: `/feed${path}` }),
  )
  await deleteSelf(zelda)
  await finishErasing(server)
  expect(await searchTables(server, MARK)).toEqual([])
})

test('an open report follows a link that outlasts its owner', async ({ server }) => {
  const [zelda, ben, root] = [
    await server.signUp('zelda'),
    await server.signUp('ben'),
    await server.signUp('root', 'admin'),
  ]
  await share(ben, await addVerifiedDomain(ben, root), zelda)
  await shorten(zelda, { domain: HOST, custom_alias: 'poster' })
  await shorten(zelda, { custom_alias: 'mine' })
  for (const path of [`poster/reports?domain=${HOST}`, 'mine/reports'])
    await ok(root.post(`/links/${path}`, { reason: 'phishing' }))
  await deleteSelf(zelda)
  await finishErasing(server)
  const reports = await rowsOf(server, 'reports')
  expect(reports).toMatchObject([{ status: 'open', owner_id: ben.id }])
  await ok((await server.logIn('root')).post(`/admin/reports/${reports[0].id}/uphold`, { reason: 'Phishing' }))
  expect(await followOn(server, HOST, 'poster')).toBe(410)
})

test('a suspended colleague inherits no domain', async ({ server }) => {
  const [zelda, ben, cat] = [await server.signUp('zelda'), await server.signUp('ben'), await server.signUp('cat')]
  const root = await server.signUp('root', 'admin')
  const domain = await addVerifiedDomain(zelda, root)
  for (const colleague of [ben, cat]) await share(zelda, domain, colleague)
  await share(zelda, await addVerifiedDomain(zelda, root, 'ben.example.com'), ben)
  await ok(root.patch(`/admin/users/${ben.id}`, { is_suspended: true }))
  await deleteSelf(zelda)
  await server.drain()
  expect(await rowsOf(server, 'link_domains')).toMatchObject([{ host: HOST, owner_id: cat.id }])
})

test('a question is theirs after they have left the team', async ({ server }) => {
  const [zelda, ben] = [await server.signUp('zelda'), await server.signUp('ben')]
  const contest = await storeContest(server, await server.signUp('root', 'admin'))
  await storeEntrant(server, contest, 'Owls', { members: [zelda, ben] })
  await ok(zelda.post(`/contests/${contest.id}/clarifications`, { text: 'zelda question' }))
  await judgeOf(server).db.transaction((tx) =>
    tx.deleteFrom('contest_members').where('user_id', '=', zelda.id).execute(),
  )
  expect((await exportOf(server, zelda))['judge/questions.json']).toContain('zelda question')
  await deleteSelf(zelda)
  await finishErasing(server)
  expect(await searchTables(server, MARK)).toEqual([])
})

test('a judging that outwaits the deletion does not judge an empty source', async ({ server }) => {
  const zelda = await server.signUp('zelda')
  const problem = await importProblem(server)
  const [accepted, waiting] = [
    await storeSubmission(server, zelda, problem),
    await storeSubmission(server, zelda, problem),
  ]
  await finishWith(server, accepted, 'AC')
  const { db, newId } = server.app.platform
  const again = {
    id: newId(),
    submission_id: accepted.id,
    number: 2,
    problem_version: 1,
    created_at: server.clock.now(),
  }
  await db.transaction((tx) => insertJudging(tx, again))
  await deleteSelf(zelda)
  await finishErasing(server)
  for (const judgingId of [again.id, waiting.judgingId]) await enqueueJudging(server, { judgingId })
  await server.drain()
  const admin = await server.signUp('root', 'admin')
  expect(await ok(admin.get(`/submissions/${accepted.id}`))).toMatchObject({ source: '', verdict: 'AC' })
  expect(await ok(admin.get(`/submissions/${waiting.id}`))).toMatchObject({ source: '', verdict: 'JE' })
})

test('the audit log keeps the name for whoever had it before, or is given it afterwards', async ({ server }) => {
  const { platform, site } = server.app
  async function record(reason) {
    await server.clock.advance(1000)
    await platform.db.transaction((tx) => site.audit.record(tx, undefined, 'site.suspend', '@zelda', reason))
    await server.clock.advance(1000)
  }
  await record('before')
  const zelda = await server.signUp('zelda')
  await record('theirs')
  await deleteSelf(zelda)
  await server.signUp('zelda')
  await record('afterwards')
  await finishErasing(server)
  const entries = (await rowsOf(server, 'audit_entries')).filter(({ action }) => action === 'site.suspend')
  expect(Object.fromEntries(entries.map(({ reason, subject }) => [reason, subject]))).toEqual({
    before: '@zelda',
    theirs: `@~deleted-${zelda.id.slice(-6)}`,
    afterwards: '@zelda',
  })
})

test("others' mentions do not tie a deleted account's id, and so its pseudonym, to its name", async ({ server }) => {
  const [zelda, ben] = [await server.signUp('zelda'), await server.signUp('ben')]
  const post = await publish(ben, '@zelda and @ben')
  await comment(ben, post, '@zelda and @ben')
  await server.stopJobs()
  await deleteSelf(zelda)
  const path = `/posts/${post.id}`
  for (const shown of [await ok(server.guest.get(path)), (await ok(server.guest.get(`${path}/comments`))).items[0]]) {
    expect(shown.mentions).toEqual([{ id: ben.id, username: 'ben' }])
  }
})

test("colleagues' links and a team's name outlast one of them", async ({ server }) => {
  const [zelda, ben, root] = [
    await server.signUp('zelda'),
    await server.signUp('ben'),
    await server.signUp('root', 'admin'),
  ]
  const inherited = await share(zelda, await addVerifiedDomain(zelda, root), ben)
  await share(ben, await addVerifiedDomain(ben, root, 'ben.example.com'), zelda)
  await shorten(ben, { domain: HOST, custom_alias: 'bens' })
  await shorten(zelda, { domain: 'ben.example.com', custom_alias: 'poster' })
  const contest = await storeContest(server, root)
  await storeEntrant(server, contest, 'Owls', { members: [zelda, ben] })
  await deleteSelf(zelda)
  await server.drain()
  expect(await followOn(server, HOST, 'bens')).toBe(TARGET)
  expect(await followOn(server, 'ben.example.com', 'poster')).toBe(TARGET)
  await shorten(ben, { domain: HOST, custom_alias: 'later' })
  expect((await ok(ben.get('/links'))).items).toHaveLength(3)
  expect((await ok(ben.get(`/contests/${contest.id}/scoreboard`))).items).toMatchObject([{ name: 'Owls' }])

  expect(await addDomain(ben)).toMatchObject({ id: inherited.id, role: 'owner', is_verified: true })
  await server.stopJobs()
  await deleteSelf(ben)
  expect(await followOn(server, HOST, 'bens'), "closed at once, like the heir's other links").toBe(410)
})
