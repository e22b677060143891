import { randomBytes } from 'node:crypto'
import { buffer } from 'node:stream/consumers'
import sharp from 'sharp'
import { expect, vi } from 'vitest'
import { follow, rowsOf } from '../../../../test/harness/feed.ts'
import { edit, imageForm, plainImage, publishImage, signUpAll, upload } from '../../../../test/harness/feed-posts.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { HOUR_MS } from '../../../platform/clock.ts'

const load = (server, reader, url, headers) => fetch(server.url + url, { headers: { ...reader.headers, ...headers } })
const bytesOf = async (response) => Buffer.from(await response.arrayBuffer())
const statusOf = async (reader, url) => (await reader.get(`/${url}`)).status
const filesOf = (rows) => rows.flatMap((row) => [row.full_key, row.preview_key])

async function countStored(server, keys) {
  const files = await Promise.all(keys.map((key) => server.app.platform.blobs.read(key)))
  return files.filter((file) => file?.destroy()).length
}

/** A GIF of a few bytes that claims this size. */
function claimedGif(width, height) {
  const gif = Buffer.from('47494638396101000100800000000000ffffff2c00000000010001000002024401003b', 'hex')
  for (const at of [6, 24]) gif.writeUInt32LE(width + height * 65_536, at)
  return gif
}

test('a photo with GPS data and a rotation shows upright, and no stored copy keeps the place', async ({ server }) => {
  const ann = await server.signUp('ann')
  const photo = await plainImage(3000, 1000)
    .composite([{ input: await plainImage(1500, 1000, 'blue').png().toBuffer(), left: 0, top: 0 }])
    .withExif({ IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '35/1 39/1 0/1', GPSMapDatum: 'Shibuya' } })
    .withXmp('<x:xmpmeta xmlns:x="adobe:ns:meta/">Shibuya</x:xmpmeta>')
    .withMetadata({ orientation: 6 })
    .jpeg()
    .toBuffer()
  const original = await sharp(photo).metadata()
  expect([original.orientation, original.exif.includes('Shibuya')]).toEqual([6, true])

  const image = await upload(ann, Buffer.concat([photo, Buffer.from('Shibuya')]), ' <Two> colours ')
  expect(image).toMatchObject({ width: 683, height: 2048, alt: '<Two> colours' })
  for (const [url, height] of [
    [image.url, 2048],
    [image.preview_url, 800],
  ]) {
    const response = await load(server, ann, url)
    expect(Object.fromEntries(response.headers)).toMatchObject({
      'content-type': 'image/webp',
      'cache-control': 'private, no-cache',
      'x-content-type-options': 'nosniff',
    })
    const { data, info } = await sharp(await bytesOf(response))
      .raw()
      .toBuffer({ resolveWithObject: true })
    const [topRightBlue, bottomLeftRed] = [data[info.width * 3 - 1], data.at(-info.width * 3)]
    expect([info.height, topRightBlue > 200, bottomLeftRed > 200]).toEqual([height, true, true])
  }
  const keys = filesOf(await rowsOf(server, 'images'))
  expect(keys).toHaveLength(2)
  for (const key of keys) {
    const stored = await buffer(await server.app.platform.blobs.open(key))
    expect(stored.toString('latin1')).not.toMatch(/Shibuya|EXIF|XMP |ICCP/)
  }
})

test('each format is read by its content, with its colours and transparency', async ({ server }) => {
  const ann = await server.signUp('ann')
  const clear = sharp({ create: { width: 40, height: 20, channels: 4, background: '#ff000080' } })
  const sources = [
    ...['gif', 'webp', 'avif'].map((format) => [plainImage().toFormat(format), [255, 0, 0]]),
    [plainImage(40, 20, 'white').toColourspace('cmyk').jpeg(), [255, 255, 255]],
    [plainImage(40, 20, '#808080').toColourspace('b-w').png(), [128, 128, 128]],
    [plainImage().toColourspace('rgb16').png(), [255, 0, 0]],
    [clear.png(), [255, 0, 0, 128]],
  ]
  for (const [source, pixel] of sources) {
    const image = await upload(ann, await source.toBuffer())
    expect(image).toMatchObject({ width: 40, height: 20, alt: '' })
    const pixels = await sharp(await bytesOf(await load(server, ann, image.url)))
      .raw()
      .toBuffer()
    expect([...pixels.subarray(0, pixel.length)]).toEqual(pixel.map((value) => expect.closeTo(value, -1.5)))
  }
})

test('a file that is no image, or has absurd dimensions, is refused and leaves nothing', async ({ server }) => {
  const ann = await server.signUp('ann')
  const png = await plainImage(500, 500).png().toBuffer()
  const refused = [
    [imageForm(''), 'file', 'not_an_image'],
    [imageForm('<script>alert(1)</script>'), 'file', 'not_an_image'],
    [imageForm('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'), 'file', 'not_an_image'],
    [imageForm(await plainImage().tiff().toBuffer()), 'file', 'not_an_image'],
    [imageForm(png.subarray(0, 12)), 'file', 'not_an_image'],
    [imageForm(png.subarray(0, png.length >> 1)), 'file', 'not_an_image'],
    [imageForm(claimedGif(15_000, 15_000)), 'file', 'too_many_pixels'],
    [imageForm(await plainImage(16_001, 1).png().toBuffer()), 'file', 'too_many_pixels'],
    [imageForm(png, 'あ'.repeat(1501)), 'alt', 'too_long'],
    [imageForm(png, 'a\0b'), 'alt', 'invalid_character'],
    [new FormData(), 'file', 'required'],
    [{ file: 'x' }, 'file', 'required'],
  ]
  for (const [form, field, code] of refused) {
    expect(await ann.post('/media', form)).toMatchObject({ status: 422, body: { errors: [{ field, code }] } })
  }
  expect((await ann.post('/media', imageForm(claimedGif(65_535, 65_535)))).status).toBe(422)
  expect((await ann.post('/media', imageForm(Buffer.alloc(16 * 1024 ** 2 + 1)))).body.code).toBe('too_large')
  const twoFiles = imageForm(png)
  twoFiles.append('file', new Blob([png]), 'second.png')
  expect((await ann.post('/media', twoFiles)).status).toBe(400)
  expect(await rowsOf(server, 'images')).toEqual([])
  expect(await upload(ann, await plainImage(16_000, 1).png().toBuffer())).toMatchObject({ width: 2048, height: 1 })
})

test('when a post is restricted or deleted, or its reader blocked, its image stops loading', async ({ server }) => {
  const [ann, ben] = await signUpAll(server, 'ann', 'ben')
  await server.stopJobs()
  await follow(ben, ann)
  const post = await publishImage(ann)
  const [{ url, preview_url }] = post.media
  const etag = (await load(server, ben, url)).headers.get('etag')
  const login = await server.guest.post(
    '/auth/login',
    { username: 'ben', password: ben.password },
    { 'x-tokiba-browser': '1' },
  )
  const bensBrowser = server.as({
    cookie: login.headers
      .getSetCookie()
      .map((line) => line.split(';')[0])
      .join('; '),
  })
  async function expectStatuses(guest, follower, author) {
    for (const each of [url, preview_url]) {
      const statuses = await Promise.all([server.guest, bensBrowser, ann].map((reader) => statusOf(reader, each)))
      expect(statuses).toEqual([guest, follower, author])
    }
    expect((await load(server, ben, url, { 'if-none-match': etag })).status).toBe(follower === 200 ? 304 : 404)
  }
  await expectStatuses(200, 200, 200)
  await edit(ann, post, { visibility: 'followers' })
  await expectStatuses(404, 200, 200)
  await edit(ann, post, { visibility: 'private' })
  await expectStatuses(404, 404, 200)
  await edit(ann, post, { visibility: 'public' })
  await ann.put(`/users/me/blocking/${ben.id}`)
  await expectStatuses(200, 404, 200)
  await ann.delete(`/posts/${post.id}`)
  await expectStatuses(404, 404, 404)
})

test("a post takes up to four of its author's uploads, each of them once", async ({ server }) => {
  const [ann, ben] = await signUpAll(server, 'ann', 'ben')
  const ids = []
  for (const alt of 'abcde') ids.unshift((await upload(ann, undefined, alt)).id)
  for (const media_ids of [
    [ids[0], ids[0]],
    [ids[0], (await upload(ben)).id],
    [ids[0], 'x'],
  ]) {
    const { body } = await ann.post('/posts', { media_ids })
    expect(body.errors).toMatchObject([{ field: 'media_ids.1', code: 'media_unavailable' }])
  }
  expect((await ann.post('/posts', { media_ids: ids })).body.errors).toMatchObject([{ field: 'media_ids', limit: 4 }])

  const send = (key) => ann.post('/posts', { media_ids: ids.slice(0, 4) }, { 'idempotency-key': key })
  const [first, repeat] = await Promise.all([send('one'), send('one')])
  expect(repeat.body).toEqual(first.body)
  expect((await send('two')).status).toBe(422)
  await Promise.all([0, 2].map((at) => ann.patch(`/media/${ids[at]}`, { alt: 'new' })))
  const { body } = await ben.get(`/posts/${first.body.id}`)
  expect([body.version, body.media.map(({ alt }) => alt)]).toEqual([3, ['new', 'd', 'new', 'b']])
})

test("loose and deleted images are erased, and an equal picture's files stay", async ({ server }) => {
  const ann = await server.signUp('ann')
  const [kept, deleted] = [await publishImage(ann), await publishImage(ann), await upload(ann)]
  const keys = filesOf(await rowsOf(server, 'images'))
  await ann.delete(`/posts/${deleted.id}`)
  for (const [hours, files] of [
    [23, 4],
    [2, 2],
  ]) {
    server.clock.advance(hours * HOUR_MS)
    await server.drain()
    expect(await countStored(server, keys)).toBe(files)
  }
  expect(await statusOf(server.guest, kept.media[0].url)).toBe(200)
  const [{ size_bytes }, ...others] = await rowsOf(server, 'images')
  expect([others, await rowsOf(server, 'image_usage')]).toMatchObject([[], [{ size_bytes }]])
})

test('racing uploads stay within the quota, and a deletion or a failed upload gives room back', async () => {
  const server = await startTestServer({ TOKIBA_FEED_IMAGE_QUOTA_MB: '1' })
  const [ann, ben] = await signUpAll(server, 'ann', 'ben')
  // Its two copies take between half a MiB and one.
  const noise = await sharp(randomBytes(700 * 700 * 3), { raw: { width: 700, height: 700, channels: 3 } })
    .png()
    .toBuffer()
  const spies = server.apps.map(({ platform }) => vi.spyOn(platform.blobs, 'put').mockRejectedValue(new Error('Full')))
  expect((await ann.post('/media', imageForm(noise))).status).toBe(500)
  for (const spy of spies) spy.mockRestore()
  await server.drain()

  const replies = await Promise.all([ann, ann].map((owner) => owner.post('/media', imageForm(noise))))
  const [stored, refused] = replies.toSorted((a, b) => a.status - b.status)
  expect([stored.status, refused.body.code]).toEqual([201, 'media_quota_exceeded'])
  await upload(ben, noise)
  await ann.delete(`/posts/${(await ann.post('/posts', { media_ids: [stored.body.id] })).body.id}`)
  await server.drain()
  await upload(ann, noise)
})
