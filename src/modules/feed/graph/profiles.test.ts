import sharp from 'sharp'
import { expect } from 'vitest'
import { publish, rowsOf } from '../../../../test/harness/feed.ts'
import {
  approveFollowers,
  avatarForm,
  noticesOf,
  picture,
  profileOf,
  signUpAll,
} from '../../../../test/harness/feed-people.ts'
import { test } from '../../../../test/harness/server.ts'

const usedImages = async (server) => (await rowsOf(server, 'images')).filter((row) => row.state !== 'discarded')

test('a bio is text of up to 300 characters as people count them, and each field changes alone', async ({ server }) => {
  const ann = await server.signUp('ann')
  const change = async (body) => (await ann.patch('/users/me/profile', body)).body
  await approveFollowers(ann)
  for (const bio of ['👨‍👩‍👧‍👦'.repeat(300), '<b>Hi</b>\nthere']) {
    expect(await change({ bio })).toMatchObject({ bio, approves_followers: true })
  }
  expect((await change({ bio: 'あ'.repeat(301) })).errors).toMatchObject([
    { field: 'bio', code: 'too_long', limit: 300 },
  ])
  expect((await change({ bio: `e${'\u0301'.repeat(9000)}` })).errors).toMatchObject([{ code: 'too_many_bytes' }])
  for (const body of [{ bio: 'a\u0000b' }, { follower_count: 9 }]) expect((await change(body)).status).toBe(422)
  await approveFollowers(ann, false)
  expect(await change({})).toMatchObject({ bio: '<b>Hi</b>\nthere', approves_followers: false })
})

test('an avatar is a square without metadata, shows on posts, and leaves nothing when it is replaced', async ({
  server,
}) => {
  const ann = await server.signUp('ann')
  const photo = sharp(await picture())
    .withExif({ IFD0: { Copyright: 'Secret' } })
    .jpeg()
    .toBuffer()
  const { avatar_url } = (await ann.put('/users/me/avatar', await avatarForm(photo))).body
  const served = await sharp(Buffer.from(await (await fetch(server.url + avatar_url)).arrayBuffer())).metadata()
  expect([served.format, served.width, served.height, served.exif]).toEqual(['webp', 400, 400, undefined])
  expect((await publish(ann, 'Hello')).author.avatar_url).toBe(avatar_url)

  const refusal = await ann.put('/users/me/avatar', await avatarForm('<svg/>'))
  expect(refusal.body.errors).toMatchObject([{ field: 'file', code: 'not_an_image' }])
  await Promise.all(['red', 'blue'].map(async (color) => ann.put('/users/me/avatar', await avatarForm(picture(color)))))
  const kept = await usedImages(server)
  expect(kept).toHaveLength(1)
  expect((await profileOf(ann, ann)).avatar_url).toContain(kept[0].id)

  await ann.delete('/users/me/avatar')
  expect((await server.guest.get('/users/ann/avatar')).status).toBe(404)
  expect(await usedImages(server)).toEqual([])
})

test('taking down a reported profile removes its bio and avatar, and tells its owner why', async ({ server }) => {
  const admin = await server.signUp('root', 'admin')
  const [ann, ben] = await signUpAll(server, 'ann', 'ben')
  await ben.patch('/users/me/profile', { bio: 'Cheap pills', approves_followers: true })
  await ben.put('/users/me/avatar', await avatarForm())
  expect((await ann.post('/users/me/reports', { reason: 'spam' })).status).toBe(422)
  expect((await ann.post('/users/nobody/reports', { reason: 'spam' })).status).toBe(404)
  await ann.post('/users/ben/reports', { reason: 'spam' })
  const [report] = (await admin.get('/admin/reports')).body.items
  expect(report).toMatchObject({ kind: 'feed.person', evidence: expect.stringContaining('Cheap pills') })

  expect((await admin.post(`/admin/reports/${report.id}/uphold`, { reason: 'Spam' })).status).toBe(204)
  expect(await profileOf(ben, ann)).toMatchObject({ bio: '', avatar_url: null, approves_followers: true })
  expect(await noticesOf(ben)).toEqual(['feed.profile_cleared Spam'])
  expect((await admin.get('/admin/audit')).body.items).toMatchObject([
    { action: 'feed.clear_profile', subject: '@ben' },
  ])
})
