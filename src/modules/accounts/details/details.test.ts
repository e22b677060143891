import { expect } from 'vitest'
import { expectStatus } from '../../../../test/harness/client.ts'
import { storeCourse } from '../../../../test/harness/courses.ts'
import { test } from '../../../../test/harness/server.ts'

const DETAILS = { real_name: 'ヤマダ 花子', college: '工学部', major: 'Informatics', class_name: '2B', year: '2026' }

test('school details are for the person, admins and their teachers, and only an admin finds anyone by them', async ({
  server,
}) => {
  const [root, ann, tess] = [
    await server.signUp('root', 'admin'),
    await server.signUp('ann'),
    await server.signUp('tess', 'setter'),
  ]
  expect((await ann.get('/me/details')).body.real_name).toBe('')
  expect((await ann.put('/me/details', { ...DETAILS, major: 'x'.repeat(101) })).body.errors[0].field).toBe('major')
  expectStatus(await ann.put('/me/details', { ...DETAILS, year: '1999' }), 200)
  expectStatus(await root.put(`/admin/users/${ann.id}/details`, DETAILS), 200)
  expect((await root.put('/admin/users/nobody/details', DETAILS)).body.code).toBe('user_not_found')
  expect((await ann.get('/me/details')).body).toEqual(DETAILS)

  expect((await root.get('/admin/users?q=やまだ')).body.items).toMatchObject([{ id: ann.id, details: DETAILS }])
  expect(expectStatus(await tess.get('/users?q=やまだ'), 200).items).toEqual([])
  expect(JSON.stringify(expectStatus(await tess.get(`/users/${ann.id}`), 200))).not.toContain('工学部')

  const [taken, other] = [await storeCourse(server, tess, { students: [ann] }), await storeCourse(server, tess)]
  expect((await tess.get(`/courses/${taken.id}/members/${ann.id}/details`)).body).toEqual(DETAILS)
  expect((await tess.get(`/courses/${other.id}/members/${ann.id}/details`)).status).toBe(404)
  expect((await tess.get(`/courses/${taken.id}/members/${tess.id}/details`)).status).toBe(404)
})
