import sharp from 'sharp'
import { expectStatus } from './client.ts'

export const plainImage = (width = 40, height = 20, background = 'red') =>
  sharp({ create: { width, height, channels: 3, background } })

export function imageForm(bytes, alt) {
  const form = new FormData()
  form.append('file', new Blob([bytes], { type: 'image/png' }), 'photo.png')
  if (alt !== undefined) form.append('alt', alt)
  return form
}

export const upload = async (owner, bytes, alt) =>
  expectStatus(await owner.post('/media', imageForm(bytes ?? (await plainImage().png().toBuffer()), alt)), 201)

export const publishImage = async (author, visibility) =>
  expectStatus(await author.post('/posts', { visibility, media_ids: [(await upload(author)).id] }), 201)

export const comment = async (writer, post, text) =>
  expectStatus(await writer.post(`/posts/${post.id}/comments`, { text }), 201)

export const edit = async (author, post, change) => expectStatus(await author.patch(`/posts/${post.id}`, change), 200)

export const signUpAll = (server, ...names) =>
  Promise.all(names.map((name) => server.signUp(name, name === 'root' ? 'admin' : 'user')))

/** The feed's notifications, oldest first, once every job has run. */
export async function noticesOf(server, person) {
  await server.drain()
  const { items } = expectStatus(await person.get('/notifications'), 200)
  return items.filter(({ kind }) => /^feed\.(mention|comment|post)/.test(kind)).toReversed()
}
