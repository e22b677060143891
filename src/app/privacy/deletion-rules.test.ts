import { expect } from 'vitest'
import { changeRow } from '../../../test/harness/activity.ts'
import { storeTry } from '../../../test/harness/assignments.ts'
import { expectStatus, PASSWORD } from '../../../test/harness/client.ts'
import { judgeOf, storeContest, storeContestSubmission, storeEntrant } from '../../../test/harness/contests.ts'
import { DAY, storeAssignment, storeCourse } from '../../../test/harness/courses.ts'
import { publish } from '../../../test/harness/feed.ts'
import { ok } from '../../../test/harness/filled-site.ts'
import { importProblem } from '../../../test/harness/judge.ts'
import { deleteSelf } from '../../../test/harness/privacy.ts'
import { test } from '../../../test/harness/server.ts'
import { addService } from '../../../test/harness/service.ts'

async function leave(server, username) {
  const { status, body } = await (await server.logIn(username)).post('/me/deletion', { password: PASSWORD })
  return status === 204 ? status : body.code
}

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

test('whoever has handed in work cannot delete their account until a year after the archiving', async ({ server }) => {
  const [zelda, ben, cat] = [await server.signUp('zelda'), await server.signUp('ben'), await server.signUp('cat')]
  const root = await server.signUp('root', 'admin')
  const course = await storeCourse(server, root, { students: [zelda, ben, cat] })
  const assignment = await storeAssignment(server, course, [await importProblem(server)])
  for (const author of [zelda, cat]) await storeTry(server, assignment, author, 'A', 'AC')
  expect([await leave(server, 'zelda'), await leave(server, 'ben')]).toEqual(['account_has_course_work', 204])
  await ok(root.post(`/admin/users/${cat.id}/deletion`, { reason: 'Asked by letter' }))
  await ok(root.delete(`/courses/${course.id}/members/${zelda.id}`))
  await changeRow(server, 'courses', course, { archived_at: server.clock.now() - 364 * DAY })
  expect(await leave(server, 'zelda')).toBe('account_has_course_work')
  await server.clock.advance(DAY)
  expect(await leave(server, 'zelda')).toBe(204)
})

test('whoever has submitted in a contest cannot delete their account until its results are final', async ({
  server,
}) => {
  const [zelda, ben, cat] = [await server.signUp('zelda'), await server.signUp('ben'), await server.signUp('cat')]
  const [dan, root] = [await server.signUp('dan'), await server.signUp('root', 'admin')]
  const contest = await storeContest(server, root, { problems: [await importProblem(server)] })
  const team = await storeEntrant(server, contest, 'Owls', { members: [zelda, ben, cat, dan] })
  for (const author of [zelda, cat, dan]) await storeContestSubmission(server, contest, team, author, 'A', 0, 'AC')
  expect(expectStatus(await zelda.post('/me/deletion', { password: PASSWORD }), 409).code).toBe('account_competing')
  expect(await ok(zelda.get('/me'))).toMatchObject({ username: 'zelda' })
  await deleteSelf(ben)
  await ok(root.post(`/admin/users/${cat.id}/deletion`, { reason: 'Asked by letter' }))
  await server.clock.advance(contest.ends_at + 29 * DAY - server.clock.now())
  expect(await leave(server, 'zelda')).toBe('account_competing')
  await changeRow(server, 'contests', contest, { finalized_at: server.clock.now() })
  expect(await leave(server, 'zelda')).toBe(204)
  await changeRow(server, 'contests', contest, { finalized_at: null })
  await server.clock.advance(DAY)
  expect(await leave(server, 'dan')).toBe(204)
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
