import sharp from 'sharp'
import { expectStatus } from './client.ts'
import { readPages } from './feed.ts'

export const block = async (person, other) => expectStatus(await person.put(`/users/me/blocking/${other.id}`), 200)
export const mute = async (person, other) => expectStatus(await person.put(`/users/me/muting/${other.id}`), 200)
export const approveFollowers = async (person, approves_followers = true) =>
  expectStatus(await person.patch('/users/me/profile', { approves_followers }), 200)

export const profileOf = async (person, reader) => expectStatus(await reader.get(`/users/${person.id}`), 200)

export const namesIn = async (reader, path, query) =>
  (await readPages(reader, path, query)).flat().map((person) => person.username)

/** Oldest first. */
export const noticesOf = async (person) =>
  (await readPages(person, '/notifications'))
    .flat()
    .map(({ kind, values }) => [kind, ...Object.values(values)].join(' '))
    .toReversed()

export const picture = (background = 'teal') =>
  sharp({ create: { width: 60, height: 40, channels: 3, background } })
    .png()
    .toBuffer()

export async function avatarForm(bytes = picture()) {
  const form = new FormData()
  form.set('file', new Blob([await bytes]), 'me.png')
  return form
}

export function signUpAll(server, ...names) {
  return names.reduce(async (people, name) => [...(await people), await server.signUp(name)], [])
}
