import { expect } from 'vitest'
import { follow, keysListed, shorten, TARGET } from '../../../../test/harness/links.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'

const outcomes = ({ body }) =>
  body.items.map(({ link, error }) =>
    error ? [error.code, error.errors?.[0].field].join(' ').trim() : link?.short_key,
  )
const named = (...keys) => keys.map((short_key) => ({ short_key }))

test('each item of a bulk creation has its own result, in order', async ({ server }) => {
  const ann = await server.signUp('ann')
  const items = [
    { url: TARGET, custom_alias: 'first', title: '🎉' },
    { url: TARGET, custom_alias: 'first' },
    { url: 'nowhere' },
    { url: 'ftp://example.org/' },
    { url: TARGET, title: '\0' },
    'text',
    null,
    { url: TARGET, reuse_existing: true },
    { url: TARGET, custom_alias: 'last' },
  ]
  expect(outcomes(await ann.post('/shorten/bulk', { items }))).toEqual([
    'first',
    'alias_taken',
    'invalid_input url',
    'unsafe_target url',
    'invalid_input title',
    'invalid_input body',
    'invalid_input url',
    'first',
    'last',
  ])
  expect([await keysListed(ann), await follow(server, 'last')]).toEqual([['last', 'first'], TARGET])
  const tooMany = await ann.post('/shorten/bulk', { items: Array(101).fill({ url: TARGET }) })
  expect(tooMany.body.errors).toMatchObject([{ field: 'items', code: 'too_big', limit: 100 }])
})

test('a bulk creation makes as many links as the limit allows, and reuse is free', async () => {
  const server = await startTestServer({ TOKIBA_LINKS_LIMIT_FREE: '2' })
  const items = ['link1', 'link2', 'link3', 'link1'].map((custom_alias) => ({
    url: TARGET,
    custom_alias,
    reuse_existing: true,
  }))
  const reply = await (await server.signUp('ann')).post('/shorten/bulk', { items })
  expect(outcomes(reply)).toEqual(['link1', 'link2', 'rate_limited', 'link1'])
})

test("bulk changes and deletions reach the caller's links, and report the others", async ({ server }) => {
  const [ann, ben] = [await server.signUp('ann'), await server.signUp('ben')]
  await shorten(ann, { custom_alias: 'link1', tags: ['a', 'b'] })
  await shorten(ann, { custom_alias: 'full', tags: [...'cdefghijklmnopqrstuv'] })
  await shorten(ben, { custom_alias: 'bens' })
  expect(await follow(server, 'link1')).toBe(TARGET)
  const links = [...named('link1', 'full', 'bens'), { short_key: 'link1', domain: 'go.example.org' }]
  const refused = ['link_not_found', 'invalid_input domain']

  const changed = await ann.patch('/links', {
    links,
    is_active: false,
    add_tags: ['b', 'z'],
    remove_tags: ['a'],
    expires_in_days: 1,
  })
  expect(outcomes(changed)).toEqual(['link1', 'invalid_input add_tags', ...refused])
  expect(changed.body.items[0].link).toMatchObject({ tags: ['b', 'z'], expires_at: expect.any(String) })
  expect([await follow(server, 'link1'), await follow(server, 'full')]).toEqual([410, TARGET])

  expect(outcomes(await ann.post('/links/delete', { links }))).toEqual([undefined, undefined, ...refused])
  expect([await keysListed(ann), await follow(server, 'full'), await follow(server, 'bens')]).toEqual([[], 410, TARGET])
})
