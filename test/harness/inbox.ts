import { expect } from 'vitest'
import { expectStatus } from './client.ts'
import { readPages } from './feed.ts'

/** Each notice as its kind and sender, sorted. Also holds that the bell counts exactly the unread ones among them. */
export async function inboxOf(person) {
  const items = (await readPages(person, '/notifications', { limit: 2 })).flat()
  const { count } = expectStatus(await person.get('/notifications/unread'), 200)
  expect(count).toBe(items.filter(({ is_read }) => !is_read).length)
  return items.map(({ kind, sender }) => [kind, sender?.username].join(' ').trim()).toSorted()
}
