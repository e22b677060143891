import { expectStatus } from './client.ts'
import { judgeOf } from './contests.ts'
import { follow, readPages } from './feed.ts'

export const share = async (person, change = { solves: true, results: true }) =>
  expectStatus(await person.patch('/me/activity-sharing', change), 200)

/** Ann, who shares everything, and Ben, who follows her. */
export async function sharerAndFollower(server) {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  await follow(ben, ann)
  await share(ann)
  return { ann, ben }
}

/** The reader's timeline once all jobs have run, newest first. */
export async function readTimeline(server, reader) {
  await server.drain()
  return (await readPages(reader, '/feed', { order: 'latest' })).flat()
}

export const readCards = async (server, reader) => (await readTimeline(server, reader)).map(({ card }) => card)

/** Moves the clock, after which these people need new tokens. */
export async function later(server, ms, ...people) {
  await server.drain()
  server.clock.advance(ms)
  for (const person of people) Object.assign(person, await server.logIn(person.username))
}

/** Sets columns, and tells nobody. */
export const changeRow = (server, table, { id }, columns) =>
  judgeOf(server).db.transaction((tx) => tx.updateTable(table).set(columns).where('id', '=', id).execute())
