import { expect } from 'vitest'
import { expectStatus } from '../../../test/harness/client.ts'
import { publish } from '../../../test/harness/feed.ts'
import { comment, edit } from '../../../test/harness/feed-posts.ts'
import { itemsAt, SAFETY, takeDownPath, useBlockList } from '../../../test/harness/link-safety.ts'
import { shorten } from '../../../test/harness/links.ts'
import { startSafeBrowsing, THREAT } from '../../../test/harness/safe-browsing.ts'
import { startTestServer, test } from '../../../test/harness/server.ts'

const BAD = 'https://www.bad.example/login'
const GOOD = 'https://example.org/notes'
const HOST = `${SAFETY}/hosts/bad.example`
const SITE = { TOKIBA_PUBLIC_URL: 'https://site.example' }

test('an unsafe link is refused wherever it is written, by name', async () => {
  const google = await startSafeBrowsing()
  google.list('phish.example/', [THREAT.SOCIAL_ENGINEERING])
  const server = await startTestServer({ ...google.env, TOKIBA_LINKS_SAFE_BROWSING_DOWN: 'refuse' })
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  expectStatus(await root.put(HOST, { reason: 'fraud' }), 204)
  const post = await publish(ann, `See ${GOOD}, not \`${BAD}\``)
  const writes = [
    ['text', (text) => ann.post('/posts', { text })],
    ['text', (text) => ann.patch(`/posts/${post.id}`, { text })],
    ['text', (text) => ann.post(`/posts/${post.id}/comments`, { text })],
    ['bio', (bio) => ann.patch('/users/me/profile', { bio })],
  ]
  const unsafe = [
    ['WWW.BAD.example/login', BAD, 'link_blocked'],
    ['https://phish.example/a', 'https://phish.example/a', 'link_suspected'],
  ]
  for (const [field, write] of writes) {
    for (const [typed, message, code] of unsafe) {
      const refusal = expectStatus(await write(`${GOOD} and ${typed}.`), 400)
      expect(refusal).toMatchObject({ code: 'unsafe_target', errors: [{ field, code, message }] })
    }
  }
  expect(await itemsAt(ann, '/users/me/posts')).toMatchObject([{ text: post.text, comment_count: 0 }])

  google.goDown()
  expectStatus(await ann.post('/posts', { text: 'https://new.example/' }), 503)
  await publish(ann, 'No link')
  expectStatus(await ann.get(`/posts/${post.id}`), 200)
})

test('a later block reaches posts, comments and bios at once, and lifting it gives the links back', async ({
  server,
}) => {
  const [root, ann, ben] = [
    await server.signUp('root', 'admin'),
    await server.signUp('ann'),
    await server.signUp('ben'),
  ]
  const text = `${GOOD} then ${BAD}.`
  const post = await publish(ann, text)
  await comment(ann, post, text)
  expectStatus(await ann.patch('/users/me/profile', { bio: text }), 200)
  expectStatus(await ben.put(`/users/me/following/${ann.id}`), 200)
  await server.drain()
  const read = async (person) => [
    expectStatus(await person.get(`/posts/${post.id}`), 200),
    ...(await itemsAt(person, '/feed?order=latest')),
    ...(await itemsAt(person, `/posts/${post.id}/comments`)),
    expectStatus(await person.get('/users/ann'), 200),
  ]
  const expectTexts = async (person, expected, blocked) =>
    expect((await read(person)).map((each) => [each.text ?? each.bio, each.blocked_links])).toEqual(
      Array(4).fill([expected, blocked]),
    )

  await server.stopJobs()
  expectStatus(await root.put(HOST, { reason: 'fraud' }), 204)
  await expectTexts(ben, `${GOOD} then [blocked link].`)
  await expectTexts(ann, text, [BAD])
  await edit(ann, post, { text, visibility: 'followers' })
  expectStatus(await ann.patch('/users/me/profile', { bio: text, approves_followers: true }), 200)
  expectStatus(await root.delete(HOST), 204)
  await expectTexts(ben, text)

  const writeList = await useBlockList(server, 'other.example\n')
  await writeList(`other.example\n${BAD}\n`)
  await expectTexts(ben, `${GOOD} then [blocked link].`)
  await server.restart({ TOKIBA_MODULES: 'feed' })
  await expectTexts(ben, `${GOOD} then [blocked link].`)
  expectStatus(await ann.post('/posts', { text: BAD }), 400)
  await writeList('other.example\n')
  await expectTexts(ben, text)
})

test('a short link may be posted until it is taken down, however it is spelt, also with the links off', async () => {
  const server = await startTestServer(SITE)
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  await shorten(ann, { custom_alias: 'sale' })
  const spellings = ['sale', 'sale/', 'sale+', '%73ale?x=1'].map((path) => `https://site.example/${path}`)
  const others = 'https://site.example/app/feed https://other.example/sale'
  const post = await publish(ann, `${spellings.join(' ')} ${others}`)
  expectStatus(await root.put(takeDownPath('sale'), { reason: 'fraud' }), 204)
  const { text } = expectStatus(await server.guest.get(`/posts/${post.id}`), 200)
  expect(text).toBe('[blocked link] '.repeat(4) + others)
  expectStatus(await ann.post('/posts', { text: spellings[0] }), 400)

  const other = await publish(ann, `${BAD} ${GOOD}`)
  expectStatus(await root.put(HOST, { reason: 'fraud' }), 204)
  await server.restart({ TOKIBA_MODULES: 'feed' })
  expect(expectStatus(await server.guest.get(`/posts/${post.id}`), 200).text).toBe(text)
  expect(expectStatus(await server.guest.get(`/posts/${other.id}`), 200).text).toBe(`[blocked link] ${GOOD}`)
})

test('the last of many links is checked, and taking a link out makes no new one', async ({ server }) => {
  const [root, ann] = [await server.signUp('root', 'admin'), await server.signUp('ann')]
  const many = Array.from({ length: 110 }, (_, index) => `www.a${index}.test`).join(' ')
  const post = await publish(ann, `${many} https://bad.example:81${BAD}`)
  expectStatus(await root.put(HOST, { reason: 'fraud' }), 204)
  expect(expectStatus(await root.get(`/posts/${post.id}`), 200).text).toBe(`${many} [blocked link][blocked link]`)
})
