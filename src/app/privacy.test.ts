import { expect } from 'vitest'
import { changeRow, readCards } from '../../test/harness/activity.ts'
import { storeTry } from '../../test/harness/assignments.ts'
import { expectStatus, PASSWORD } from '../../test/harness/client.ts'
import { judgeOf, storeContest, storeContestSubmission, storeEntrant } from '../../test/harness/contests.ts'
import { DAY, storeAssignment, storeCourse } from '../../test/harness/courses.ts'
import { addDomain, addVerifiedDomain, followOn, HOST, share } from '../../test/harness/domains.ts'
import { follow, publish, rowsOf } from '../../test/harness/feed.ts'
import { comment, imageForm, plainImage, upload } from '../../test/harness/feed-posts.ts'
import { importLinks } from '../../test/harness/imports.ts'
import {
  countsOf,
  enqueueJudging,
  finishWith,
  importProblem,
  storeJudged,
  storeSubmission,
  uploadProblem,
} from '../../test/harness/judge.ts'
import { shorten, TARGET, follow as visit } from '../../test/harness/links.ts'
import { deleteSelf, exportOf, searchTables } from '../../test/harness/privacy.ts'
import { test } from '../../test/harness/server.ts'
import { addService } from '../../test/harness/service.ts'
import { postAbout } from '../../test/harness/spoilers.ts'
import { insertJudging } from '../modules/judge/submissions/store.ts'
import { LAST_PASS_DELAY_MS } from '../modules/site/privacy/deletion.ts'

/** Every text of the person who leaves holds this word, and nobody else's does. */
const MARK = /zelda/i

/** A new table that refers to people must erase them, or be named here and in docs/privacy.md. */
const KEEP_THE_ID = [
  ...['users', 'audit_entries', 'posts', 'senders', 'affinities', 'links', 'link_changes', 'submissions', 'solvers'],
  ...['contest_members', 'contest_clarifications', 'course_members', 'course_board_changes', 'assignment_tries'],
  'impressions',
]

async function ok(request) {
  const { status, body } = await request
  expect(status, JSON.stringify(body)).toBeLessThan(300)
  return body
}

async function fillSite({ zelda, ben, root }) {
  await ok(zelda.patch('/me', { display_name: 'Zelda Quill' }))
  await ok(zelda.put('/me/details', { real_name: 'Zelda Real', college: '', major: '', class_name: '', year: '' }))
  await ok(zelda.post('/me/api-keys', { name: 'zelda key' }))
  await ok(zelda.post('/messages', { subject: 'zelda subject', text: 'zelda message' }))
  await ok(zelda.put('/notifications/categories/follows', { is_muted: true }))
  await ok(root.patch(`/admin/users/${zelda.id}`, { role: 'setter' }))
  await ok(root.patch(`/admin/users/${zelda.id}`, { role: 'user' }))
  await ok(root.put(`/admin/link-plans/${zelda.id}`, { plan: 'pro' }))
  await ok(zelda.post(`/users/${ben.id}/reports`, { reason: 'spam', note: 'zelda note' }))
}

async function fillFeed({ zelda, ben, root }) {
  await ok(zelda.patch('/users/me/profile', { bio: 'zelda bio' }))
  await ok(zelda.put('/users/me/avatar', imageForm(await plainImage().png().toBuffer())))
  await ok(zelda.patch('/me/activity-sharing', { solves: true, results: true }))
  await follow(zelda, ben)
  await follow(ben, zelda)
  const media_ids = [(await upload(zelda, undefined, 'zelda alt')).id]
  const post = await ok(
    zelda.post('/posts', { text: 'zelda post for @ben', media_ids }, { 'idempotency-key': 'zelda-1' }),
  )
  const bens = await publish(ben, 'a secret of ben', 'followers')
  await comment(zelda, bens, 'zelda comment')
  await comment(ben, post, 'a remark of ben')
  await ok(zelda.put(`/posts/${bens.id}/like`))
  await ok(zelda.get('/feed'))
  await ok(ben.post(`/users/${zelda.id}/reports`, { reason: 'spam' }))
  await ok(root.put(`/users/me/blocking/${zelda.id}`))
  return { post, bens }
}

async function fillLinks(server, { zelda, ben, root }) {
  await shorten(zelda, {
    custom_alias: 'printed',
    url: 'https://example.org/zelda',
    title: 'zelda link',
    tags: ['zelda'],
  })
  await shorten(zelda, { custom_alias: 'locked', password: 'zelda password' })
  await importLinks(server, zelda, 'short link,url\nbrought,https://example.org/zelda-import')
  await addVerifiedDomain(zelda, root, 'own.example.com')
  await shorten(zelda, { domain: 'own.example.com', custom_alias: 'mine', title: 'zelda' })
  await ok(ben.post('/links/printed/reports', { reason: 'spam' }))
  expect(await visit(server, 'printed')).toBe('https://example.org/zelda')
  await server.flushClicks()
}

async function fillJudge(server, { zelda, ben, root }) {
  const problem = await importProblem(server)
  const practice = await storeSubmission(server, zelda, problem, '// zelda practice')
  await finishWith(server, practice, 'AC', { compileOutput: 'warning near zelda' })
  await ok(zelda.put(`/submissions/${practice.id}/sharing`))
  const course = await storeCourse(server, root, { students: [zelda, ben] })
  const assignment = await storeAssignment(server, course, [problem])
  await storeTry(server, assignment, zelda, 'A', 'AC', { source: '// zelda homework' })
  const contest = await storeContest(server, root, { problems: [problem] })
  const entrant = await storeEntrant(server, contest, 'Zelda Quill', { members: [zelda] })
  await storeContestSubmission(server, contest, entrant, zelda, 'A', 0, 'AC', { source: '// zelda contest' })
  await ok(zelda.post(`/contests/${contest.id}/clarifications`, { text: 'zelda question' }))
  await changeRow(server, 'contests', contest, { ends_at: server.clock.now() })
  return { problem, practice, course, contest }
}

/** What the modules make together: an activity post, a spoiler and a short link to it. */
async function fillConnections(server, { zelda, ben }) {
  const problem = await importProblem(server, { 'statement/problem.en.md': 'Another' }, { name: 'another' })
  await storeJudged(server, zelda, problem, 'AC')
  expect(await readCards(server, ben)).toContainEqual(expect.objectContaining({ kind: 'solves' }))
  const spoiler = await postAbout(zelda, problem, 'zelda spoiler')
  await ok(zelda.post('/shares', { kind: 'post', id: spoiler.id }))
  return { spoiler }
}

async function fill(server) {
  const [zelda, ben, root] = [
    await server.signUp('zelda'),
    await server.signUp('ben'),
    await server.signUp('root', 'admin'),
  ]
  const cast = { zelda, ben, root }
  const email = { user_id: zelda.id, address: 'zelda@example.org', address_key: 'zelda@example.org', language: 'en' }
  await server.app.platform.db.transaction((tx) => tx.insertInto('emails').values(email).execute())
  const invitation = { id: 'i', token_hash: 'i', role: 'user', invited_by: root.id, note: '', uses: 1, max_uses: 1 }
  const mailed = { ...invitation, email: 'Zelda@example.org', expires_at: server.clock.now() + DAY }
  await server.app.platform.db.transaction((tx) => tx.insertInto('invitations').values(mailed).execute())
  await fillSite(cast)
  await fillLinks(server, cast)
  const things = {
    ...(await fillFeed(cast)),
    ...(await fillConnections(server, cast)),
    ...(await fillJudge(server, cast)),
  }
  await server.drain()
  return { ...cast, ...things }
}

async function finishErasing(server) {
  await server.drain()
  await server.clock.advance(LAST_PASS_DELAY_MS)
  await server.drain()
}

test('the export holds all that is theirs, and a deletion leaves none of it in any table', async ({ server }) => {
  const { zelda, ben, root, post, spoiler, bens, problem, practice, course, contest } = await fill(server)

  const files = await exportOf(server, zelda)
  const all = Object.values(files).join('\n')
  const written = 'key subject message note bio alt post spoiler comment link practice homework contest question'.split(
    ' ',
  )
  for (const word of written) expect(all).toContain(`zelda ${word}`)
  expect(JSON.parse(files['account.json'])).toMatchObject({
    username: 'zelda',
    email: { address: 'zelda@example.org' },
    school_details: { real_name: 'Zelda Real' },
  })
  expect(files[`feed/${JSON.parse(files['feed/posts.json'])[0].images[0].file}`]).toMatch(/^RIFF/)
  expect(files[`judge/sources/${practice.id}.js`]).toBe('// zelda practice')
  expect(JSON.parse(files['feed/followers.json'])).toEqual([
    { username: 'ben', created_at: expect.stringMatching(/Z$/) },
  ])
  expect(JSON.parse(files['links/links.json'])).toContainEqual(
    expect.objectContaining({ short_key: 'printed', click_count: 1 }),
  )
  expect(JSON.parse(files['judge/courses.json'])[0].marks[0].mark.points).toBeGreaterThan(0)
  expect(all).not.toMatch(/argon2|scrypt|_hash|of ben|"root"|NOT INCLUDED/)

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
  await deleteSelf(zelda)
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

test('the export leaves out a withheld result and a hidden problem', async ({ server }) => {
  const [zelda, root] = [await server.signUp('zelda'), await server.signUp('root', 'admin')]
  const hidden = await importProblem(server, {}, { visibility: 'hidden' })
  await finishWith(server, await storeSubmission(server, zelda, hidden), 'WA')
  const course = await storeCourse(server, root, { students: [zelda] })
  const times = { opens_at: server.clock.now() - 2 * DAY, due_at: server.clock.now() - DAY }
  const exam = await storeAssignment(server, course, [hidden], { is_exam: 1, holds_results: 1, ...times })
  await storeTry(server, exam, zelda, 'A', 'AC', { at: times.opens_at + 1 })
  const files = await exportOf(server, zelda)
  expect(JSON.parse(files['judge/submissions.json'])).toMatchObject([
    { is_result_held: true, verdict: null, score: null, problem: null },
    { verdict: 'WA', problem: null },
  ])
  expect(JSON.parse(files['judge/courses.json'])[0].marks).toMatchObject([{ mark: null }])
  expect(Object.values(files).join()).not.toContain(hidden.title)
})

test('the export leaves out an entry in a draft contest', async ({ server }) => {
  const [zelda, root] = [await server.signUp('zelda'), await server.signUp('root', 'admin')]
  const [draft, open] = [await storeContest(server, root, { is_published: 0 }), await storeContest(server, root)]
  for (const contest of [draft, open]) await storeEntrant(server, contest, 'Owls', { members: [zelda] })
  expect(JSON.parse((await exportOf(server, zelda))['judge/contests.json'])).toMatchObject([{ contest_id: open.id }])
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

test('a former setter exports none of the hidden problems that they can no longer open', async ({ server }) => {
  const [zelda, root] = [await server.signUp('zelda', 'setter'), await server.signUp('root', 'admin')]
  const { id } = await uploadProblem(zelda)
  const exported = async () => JSON.parse((await exportOf(server, await server.logIn('zelda')))['judge/problems.json'])
  expect(await exported()).toMatchObject([{ id, visibility: 'hidden' }])
  await ok(root.patch(`/admin/users/${zelda.id}`, { role: 'user' }))
  expect(await exported()).toEqual([])
  await ok(root.patch(`/problems/${id}`, { visibility: 'public' }))
  expect(await exported()).toMatchObject([{ id }])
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

test('whoever has submitted in a contest cannot delete their account until it ends', async ({ server }) => {
  const [zelda, ben, cat] = [await server.signUp('zelda'), await server.signUp('ben'), await server.signUp('cat')]
  const root = await server.signUp('root', 'admin')
  const contest = await storeContest(server, root, { problems: [await importProblem(server)] })
  const team = await storeEntrant(server, contest, 'Owls', { members: [zelda, ben, cat] })
  for (const author of [zelda, cat]) await storeContestSubmission(server, contest, team, author, 'A', 0, 'AC')
  expect(expectStatus(await zelda.post('/me/deletion', { password: PASSWORD }), 409).code).toBe('account_competing')
  expect(await ok(zelda.get('/me'))).toMatchObject({ username: 'zelda' })
  await deleteSelf(ben)
  await ok(root.post(`/admin/users/${cat.id}/deletion`, { reason: 'Asked by letter' }))
  await server.clock.advance(contest.ends_at - server.clock.now())
  await ok((await server.logIn('zelda')).post('/me/deletion', { password: PASSWORD }))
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

test('a deletion needs proof, and spares the last admin and whoever sits an exam', async ({ server }) => {
  const [zelda, root] = [await server.signUp('zelda'), await server.signUp('root', 'admin')]
  const grounds = { reason: 'Asked by letter' }
  const refusal = async (request) => (await request).body.code
  for (const body of [{}, { password: 'a guess' }]) expectStatus(await zelda.post('/me/deletion', body), 422)
  const key = server.as({ 'x-api-key': (await ok(zelda.post('/me/api-keys', { name: 'script' }))).api_key })
  expectStatus(await key.post('/me/deletion', { password: PASSWORD }), 403)
  expectStatus(await key.get('/me/export'), 403)
  expect(await refusal(root.post('/me/deletion', { password: PASSWORD }))).toBe('last_admin')
  expectStatus(await root.post(`/admin/users/${root.id}/deletion`, grounds), 403)

  const { db } = judgeOf(server)
  const confine = (confined_until) =>
    db.transaction((tx) =>
      tx.updateTable('users').set({ confined_to: 'exam:1', confined_until }).where('id', '=', zelda.id).execute(),
    )
  await confine(server.clock.now() + DAY)
  expectStatus(await zelda.post('/me/deletion', { password: PASSWORD }), 403)
  expect(await refusal(root.post(`/admin/users/${zelda.id}/deletion`, grounds))).toBe('account_confined')
  await confine(0)

  expectStatus(await root.post(`/admin/users/${zelda.id}/deletion`, grounds), 204)
  expectStatus(await key.get('/me'), 401)
  expectStatus(await root.post(`/admin/users/${zelda.id}/deletion`, grounds), 404)
  expectStatus(await root.patch(`/admin/users/${zelda.id}`, { is_suspended: false }), 404)
  expect((await ok(root.get('/admin/audit'))).items[0]).toMatchObject({ action: 'site.delete_account', ...grounds })
  expect(await refusal(server.guest.post('/auth/register', { username: 'ZELDA', password: PASSWORD }))).toBe(
    'username_taken',
  )
  expect((await server.signUp('zelda')).id).not.toBe(zelda.id)
})

test('without a password, only a login that has just begun may delete', async ({ server }) => {
  const [early, late] = [await server.signUp('early'), await server.signUp('late')]
  await judgeOf(server).db.transaction((tx) => tx.deleteFrom('credentials').execute())
  expectStatus(await early.post('/me/deletion', {}), 204)
  await server.clock.advance(11 * 60_000)
  expect((await late.post('/me/deletion', {})).body.code).toBe('fresh_login_required')
})

test('an app deletes its user, and only that user may have the name back', async ({ server }) => {
  const service = await addService(server)
  const ann = await service.addUser('ann')
  await service.addUser('bob')
  const post = await publish(ann, 'Hello')
  expectStatus(await service.delete('/service/users/ext-ann'), 204)
  expectStatus(await service.delete('/service/users/ext-ann'), 404)
  expectStatus(await service.actingAs('ext-bob').get(`/posts/${post.id}`), 404)
  for (const id of ['ext-new', 'ext-bob'])
    expectStatus(await service.put(`/service/users/${id}`, { username: 'ann' }), 409)
  expect((await service.addUser('ann')).id).not.toBe(ann.id)
})
