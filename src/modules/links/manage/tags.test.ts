import { expect } from 'vitest'
import { addLinks, keysListed, shorten } from '../../../../test/harness/links.ts'
import { test } from '../../../../test/harness/server.ts'

async function counts(person) {
  return Object.fromEntries((await person.get('/link-tags')).body.items.map((tag) => [tag.name, tag.link_count]))
}

test('tags are counted as links gain and lose them, and come in pages', async ({ server }) => {
  const ann = await server.signUp('ann')
  await shorten(ann, { custom_alias: 'link1', tags: ['春', 'b', 'a'] })
  await shorten(ann, { custom_alias: 'link2', tags: ['a', '😀'] })
  const first = (await ann.get('/link-tags?limit=3')).body
  expect(first.items.map((tag) => tag.name)).toEqual(['a', 'b', '春'])
  const second = (await ann.get(`/link-tags?cursor=${first.next_cursor}`)).body
  expect(second).toEqual({ items: [{ name: '😀', link_count: 1 }], next_cursor: null })
  expect((await ann.get('/link-tags?cursor=AA')).body.errors[0].field).toBe('cursor')
  await ann.patch('/links/link1', { tags: ['a', 'c'] })
  expect(await counts(ann)).toEqual({ a: 2, c: 1, '😀': 1 })
  await ann.delete('/links/link2')
  expect(await counts(ann)).toEqual({ a: 1, c: 1 })
})

test('the counts stay exact when edits race', async ({ server }) => {
  const ann = await server.signUp('ann')
  const rows = await addLinks(server, ann, [{}, {}, {}])
  const edits = rows.flatMap(({ short_key }) => ['ab', 'ba', 'c', '', 'cb'].map((tags) => [short_key, [...tags]]))
  const replies = await Promise.all(edits.map(([key, tags]) => ann.patch(`/links/${key}`, { tags })))
  expect(replies.filter((reply) => reply.status !== 200)).toEqual([])
  const expected = {}
  for (const tag of (await ann.get('/links')).body.items.flatMap((link) => link.tags))
    expected[tag] = (expected[tag] ?? 0) + 1
  expect(await counts(ann)).toEqual(expected)
})

test("renaming merges and deleting keeps the links, and neither touches another's tags", async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  await shorten(ann, { custom_alias: 'link1', tags: ['../a', 'b'] })
  await shorten(ann, { custom_alias: 'link2', tags: ['../a', 'c'] })
  await shorten(ben, { tags: ['../a', 'b'] })
  expect((await ann.patch('/link-tags?tag=../a', { name: 'b' })).body).toEqual({ is_done: true })
  expect([await counts(ann), (await ann.get('/links/link2')).body.tags]).toEqual([{ b: 2, c: 1 }, ['b', 'c']])
  expect((await ann.delete('/link-tags?tag=../a')).status).toBe(404)
  await ann.delete('/link-tags?tag=b')
  expect([await counts(ann), await keysListed(ann)]).toEqual([{ c: 1 }, ['link2', 'link1']])
  expect(await counts(ben)).toEqual({ '../a': 1, b: 1 })
})

test('a tag with many links is renamed to the end in the background', async ({ server }) => {
  const ann = await server.signUp('ann')
  await addLinks(server, ann, Array(505).fill({ tags: '["old"]' }))
  expect((await ann.patch('/link-tags?tag=old', { name: 'new' })).body).toEqual({ is_done: false })
  await server.drain()
  expect(await counts(ann)).toEqual({ new: 505 })
})
