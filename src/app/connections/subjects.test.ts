import { expect, vi } from 'vitest'
import { expectStatus } from '../../../test/harness/client.ts'
import { judgeOf, MINUTE, storeContest, storeStaff } from '../../../test/harness/contests.ts'
import { storeAssignment, storeCourse } from '../../../test/harness/courses.ts'
import { storeExam } from '../../../test/harness/exams.ts'
import { follow, publish } from '../../../test/harness/feed.ts'
import { comment, edit, noticesOf, signUpAll, upload } from '../../../test/harness/feed-posts.ts'
import { importProblem, publishProblem, storeJudged, uploadProblem } from '../../../test/harness/judge.ts'
import { test } from '../../../test/harness/server.ts'
import { listAbout, postAbout } from '../../../test/harness/spoilers.ts'
import { insertTry } from '../../modules/judge/courses/working/store.ts'

const write = (server, change) => judgeOf(server).db.transaction((tx) => change(tx).execute())

async function readersOf(post, people) {
  const names = []
  for (const [name, person] of Object.entries(people)) {
    if ((await person.get(`/posts/${post.id}?reveal=true`)).status === 200) names.push(name)
  }
  return names
}

test('a spoiler is sent only to its author, to solvers and to those who ask', async ({ server }) => {
  const [ann, ben] = await signUpAll(server, 'ann', 'ben')
  const problem = await importProblem(server)
  const image = await upload(ann, undefined, 'A tree')
  const post = await postAbout(ann, problem, '@ben double it', { media_ids: [image.id], metadata: { a: 1 } })
  const about = { title: problem.title, path: `/problems/${problem.slug}` }
  expect(post).toMatchObject({ is_spoiler: true, is_covered: false, about })
  await comment(ann, post, 'Or shift it')
  const [path, comments] = [`/posts/${post.id}`, `/posts/${post.id}/comments`]
  const covered = { is_covered: true, text: '', media: [], mentions: [], metadata: null, comment_count: 1, about }

  await storeJudged(server, ben, problem, 'WA')
  for (const reader of [ben, server.guest]) {
    const shown = expectStatus(await reader.get(`${path}?reveal=true`), 200)
    expect(shown).toMatchObject({ is_covered: false, text: post.text, mentions: [{ id: ben.id }], metadata: { a: 1 } })
    expect((await reader.get(`${comments}?reveal=true`)).body.items).toMatchObject([{ text: 'Or shift it' }])
    for (const url of [shown.media[0].url, shown.media[0].preview_url]) {
      expect((await reader.get(`/${url}`)).status).toBe(200)
    }
    expect((await reader.get(path)).body).toMatchObject(covered)
    expect((await listAbout(reader, problem)).items).toMatchObject([covered])
    for (const part of [comments, `/media/${image.id}`]) {
      expect(await reader.get(part)).toMatchObject({ status: 403, body: { code: 'spoiler_covered' } })
    }
  }

  await storeJudged(server, ben, problem, 'AC')
  expect((await ben.get(path)).body).toMatchObject({ is_covered: false, text: post.text })
  for (const part of [comments, `/media/${image.id}`]) expect((await ben.get(part)).status).toBe(200)
  expect(await edit(ann, post, { is_spoiler: false })).toMatchObject({ version: 2, edited_at: null })
  expect((await server.guest.get(path)).body).toMatchObject({ is_spoiler: false, text: post.text })
})

test('a held result lifts no cover until it is released', async ({ server }) => {
  const [ann, ben, teacher] = await signUpAll(server, 'ann', 'ben', 'teacher')
  const problem = await importProblem(server)
  const post = await postAbout(ann, problem, 'Double it')
  const course = await storeCourse(server, teacher, { students: [ben] })
  const work = await storeAssignment(server, course, [problem], { holds_results: 1 })
  const { id } = await storeJudged(server, ben, problem, 'AC')
  // As just after the hold was set: no job has withheld the submission yet.
  await write(server, (tx) => tx.updateTable('submissions').set({ assignment_id: work.id }))
  const tried = { id, assignment_id: work.id, assignment_problem_id: work.problems[0].id, user_id: ben.id }
  await judgeOf(server).db.transaction((tx) => insertTry(tx, { ...tried, submitted_at: 1, verdict: 'AC', share: 1 }))
  expect((await ben.get(`/posts/${post.id}`)).body.is_covered).toBe(true)
  await write(server, (tx) => tx.updateTable('assignments').set({ results_released_at: 1 }))
  expect((await ben.get(`/posts/${post.id}`)).body.is_covered).toBe(false)
})

test('a post follows its problem through contests, exams and hiding', async ({ server }) => {
  const [ann, ben, judge, runner, teacher, root] = await signUpAll(
    server,
    'ann',
    'ben',
    'judge',
    'runner',
    'teacher',
    'root',
  )
  const [owner, organiser] = [await server.signUp('owner', 'setter'), await server.signUp('organiser', 'setter')]
  const people = { guest: server.guest, ann, ben, judge, runner, teacher, owner, organiser, root }
  const everyone = Object.keys(people)
  const problem = await publishProblem(owner)
  const post = await postAbout(ann, problem, 'Double it')
  const readers = () => readersOf(post, people)
  const at = (minutes) => server.clock.now() + minutes * MINUTE
  const change = (table, columns) => write(server, (tx) => tx.updateTable(table).set(columns))

  const contest = await storeContest(server, organiser, { problems: [problem], starts_at: at(60) })
  await storeStaff(server, contest, judge, 'judge')
  await storeStaff(server, contest, runner, 'runner')
  const course = await storeCourse(server, teacher, { students: [ben] })
  await storeAssignment(server, course, [problem])
  expect(await readers(), 'before the start, and as homework').toEqual(everyone)
  await change('contests', { starts_at: at(-60), is_published: 0 })
  expect(await readers(), 'in a draft').toEqual(everyone)
  await change('contests', { is_published: 1 })
  expect(await readers()).toEqual(['ann', 'judge', 'organiser', 'root'])
  expect((await listAbout(ann, problem)).items).toHaveLength(1)

  const exam = await storeExam(server, course, [problem], { opens_at: at(-90), due_at: at(-60) })
  const sitting = { assignment_id: exam.id, class_id: 'b', opens_at: at(30), due_at: at(60) }
  await write(server, (tx) => tx.insertInto('exam_sittings').values(sitting))
  expect(await readers(), 'in a contest, and between two sittings').toEqual(['ann', 'root'])
  expect((await ann.get(`/posts/${post.id}`)).body.about).toMatchObject({ is_open: false })
  await change('contests', { ends_at: at(-1) })
  await change('exam_sittings', { opens_at: at(-40), due_at: at(-10) })
  expect(await readers(), 'after both').toEqual(everyone)
  expect((await ann.get(`/posts/${post.id}`)).body.about).toMatchObject({ is_open: true })
  const extra = { assignment_id: exam.id, user_id: ben.id, extra_minutes: 30, note: '' }
  await write(server, (tx) => tx.insertInto('assignment_extensions').values(extra))
  expect(await readers(), 'in extra time').toEqual(['ann', 'teacher', 'root'])
  await change('assignment_extensions', { extra_minutes: 5 })

  await change('problems', { visibility: 'hidden' })
  expect(await readers()).toEqual(['ann', 'judge', 'teacher', 'owner', 'organiser', 'root'])
  expect((await ann.get(`/posts/${post.id}`)).body).toMatchObject({ text: 'Double it', about: null })
  expect((await judge.get(`/posts/${post.id}`)).body.about).toMatchObject({
    title: problem.title,
    path: null,
    is_open: false,
  })
  for (const table of ['contest_problems', 'assignment_problems']) await change(table, { is_borrowed: 1 })
  expect(await readers(), 'recalled').toEqual(['ann', 'owner', 'root'])
  await edit(ann, post, { visibility: 'followers' })
  expect(await readers()).toEqual(['ann'])
})

test('a mention in a post that is shut makes no notice and no live event', async ({ server }) => {
  const [ann, ben, root] = await signUpAll(server, 'ann', 'ben', 'root')
  const problem = await importProblem(server)
  await storeContest(server, root, { problems: [problem] })
  const { events } = await ben.live(`notifications:${ben.id}`)
  await comment(ann, await postAbout(ann, problem, '@ben double it'), '@ben or shift it')
  await server.drain()
  const plain = await publish(ann, '@ben good luck')
  expect(await noticesOf(server, ben)).toMatchObject([{ path: `/feed/posts/${plain.id}` }])
  await expect.poll(() => events).toHaveLength(1)
})

test('a hidden problem is refused as a missing one, and only a subject makes a spoiler', async ({ server }) => {
  const [ann, owner] = [await server.signUp('ann'), await server.signUp('owner', 'setter')]
  const problem = await uploadProblem(owner)
  await postAbout(owner, problem, 'Mine')
  for (const subject of [`problem:${problem.id}`, `problem:${problem.slug}`, 'problem:x', 'contest:1', 'problem:']) {
    const { status, body } = await ann.post('/posts', { text: 'Hello', subject })
    const errors = [{ field: 'subject', code: 'subject_not_found', message: 'There is no such thing to post about' }]
    expect([status, body.errors]).toEqual([422, errors])
    expect((await ann.get(`/posts?subject=${subject}`)).body).toEqual({ items: [], next_cursor: null, degraded: [] })
  }
  const plain = await publish(ann, 'Plain')
  const refused = { status: 422, body: { errors: [{ field: 'is_spoiler', code: 'needs_subject' }] } }
  expect(await ann.post('/posts', { text: 'Hello', is_spoiler: true })).toMatchObject(refused)
  expect(await ann.patch(`/posts/${plain.id}`, { is_spoiler: true })).toMatchObject(refused)
  expect((await ann.get('/users/ann/posts')).body.items).toMatchObject([{ text: 'Plain', version: 1 }])
})

test("a problem's list is paged, and leaves out what is deleted, restricted or muted", async ({ server }) => {
  const [ann, ben, cat] = await signUpAll(server, 'ann', 'ben', 'cat')
  const problem = await importProblem(server)
  const posts = []
  for (const [author, visibility] of [[ann, 'private'], [ann], [ann, 'followers'], [cat], [ann], [ann]]) {
    server.clock.advance(10)
    posts.push(await postAbout(author, problem, `Post ${posts.length}`, { visibility, is_spoiler: false }))
  }
  await ann.delete(`/posts/${posts[5].id}`)
  expectStatus(await ben.put(`/users/me/muting/${cat.id}`), 200)
  const first = await listAbout(ben, problem, '&limit=1')
  expect(first.items).toMatchObject([{ text: 'Post 4' }])
  const second = await listAbout(ben, problem, `&limit=1&cursor=${first.next_cursor}`)
  expect(second).toMatchObject({ items: [{ text: 'Post 1' }], next_cursor: null })
  expect((await ben.get(`/users/ann/posts?cursor=${first.next_cursor}`)).status).toBe(422)
  expect(await server.app.platform.db.primary.selectFrom('subject_posts').selectAll().execute()).toHaveLength(5)
})

test('when the judge fails, posts are hidden or covered, and lists say so', async ({ server }) => {
  const [ann, ben] = await signUpAll(server, 'ann', 'ben')
  const problem = await importProblem(server)
  await follow(ben, ann)
  await storeJudged(server, ben, problem, 'AC')
  await postAbout(ann, problem, 'Double it')
  const fail = (name) => {
    for (const { modules } of server.apps) vi.spyOn(modules.judge.discussion, name).mockRejectedValue(new Error('Down'))
  }
  async function expectLists(items, isDegraded) {
    for (const path of ['/feed', '/feed?order=latest', '/users/ann/posts', `/posts?subject=problem:${problem.id}`]) {
      const page = expectStatus(await ben.get(path), 200)
      expect([page.items, page.degraded.includes('subjects')], path).toMatchObject([items, isDegraded])
    }
  }
  await expectLists([{ text: 'Double it' }], false)
  fail('describe')
  await expectLists([{ is_covered: true, about: null }], true)
  expect((await ann.post('/posts', { text: 'More', subject: `problem:${problem.id}` })).status).toBe(503)
  fail('findOpen')
  await expectLists([], true)
})

test("a key without the judge's scope is told only of public problems", async ({ server }) => {
  const owner = await server.signUp('owner', 'setter')
  const [hidden, open] = [await uploadProblem(owner), await importProblem(server, {}, { name: 'other' })]
  const posts = [await postAbout(owner, hidden, 'Mine'), await postAbout(owner, open, 'Ours')]
  async function titlesWith(scopes) {
    const { api_key } = expectStatus(await owner.post('/me/api-keys', { name: 'script', scopes }), 201)
    const replies = await Promise.all(posts.map(({ id }) => server.as({ 'x-api-key': api_key }).get(`/posts/${id}`)))
    return replies.map((reply) => expectStatus(reply, 200).about?.title)
  }
  expect(await titlesWith(['feed:read'])).toEqual([undefined, open.title])
  expect(await titlesWith(['feed:read', 'judge:read'])).toEqual([hidden.title, open.title])
})

test('a mention that could not be checked is announced once the judge answers', async ({ server }) => {
  const [ann, ben] = await signUpAll(server, 'ann', 'ben')
  const problem = await importProblem(server)
  const spies = server.apps.map(({ modules }) =>
    vi.spyOn(modules.judge.discussion, 'findOpen').mockRejectedValue(new Error('Down')),
  )
  const post = await postAbout(ann, problem, '@ben double it')
  await server.drain()
  for (const spy of spies) spy.mockRestore()
  server.clock.advance(5 * MINUTE)
  expect(await noticesOf(server, ben)).toMatchObject([{ path: `/feed/posts/${post.id}` }])
})

test('the reports of posts about problems are shut while the judge is off, and return with it', async ({ server }) => {
  const [ann, ben, root] = await signUpAll(server, 'ann', 'ben', 'root')
  const problem = await importProblem(server)
  const [kept, deleted] = [await postAbout(ann, problem, 'Kept'), await postAbout(ann, problem, 'Deleted')]
  const remark = `${kept.id}/comments/${(await comment(ann, kept, 'Remark')).id}`
  for (const path of [kept.id, deleted.id, remark, (await publish(ann, 'Plain')).id])
    expectStatus(await ben.post(`/posts/${path}/reports`, { reason: 'spam' }), 204)
  expectStatus(await ann.delete(`/posts/${deleted.id}`), 204)
  const readQueue = async () => (await root.get('/admin/reports')).body.items.map(({ evidence }) => evidence).toSorted()

  await server.restart({ TOKIBA_MODULES: 'feed,links' })
  expect(await readQueue()).toEqual(['Plain'])
  await server.restart({ TOKIBA_MODULES: 'judge,feed,links' })
  expect(await readQueue()).toEqual(['Deleted', 'Kept', 'Plain', 'Remark'])
  expectStatus(await root.post(`/posts/${kept.id}/take-down`, { reason: 'Spam' }), 204)
  expect(await readQueue()).not.toContain('Kept')
})
