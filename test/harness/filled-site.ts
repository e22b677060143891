import { expect } from 'vitest'
import { LAST_PASS_DELAY_MS } from '../../src/modules/site/privacy/deletion.ts'
import { changeRow, readCards } from './activity.ts'
import { storeTry } from './assignments.ts'
import { storeContest, storeContestSubmission, storeEntrant } from './contests.ts'
import { DAY, storeAssignment, storeCourse } from './courses.ts'
import { addVerifiedDomain } from './domains.ts'
import { follow, publish } from './feed.ts'
import { comment, imageForm, plainImage, upload } from './feed-posts.ts'
import { importLinks } from './imports.ts'
import { finishWith, importProblem, storeJudged, storeSubmission } from './judge.ts'
import { shorten, follow as visit } from './links.ts'
import { postAbout } from './spoilers.ts'

/** Every text of the person who leaves holds this word, and nobody else's does. */
export const MARK = /zelda/i

export async function ok(request) {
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

/** Gives Zelda something in every table that can hold it. */
export async function fill(server) {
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

export async function finishErasing(server) {
  await server.drain()
  await server.clock.advance(LAST_PASS_DELAY_MS)
  await server.drain()
}
