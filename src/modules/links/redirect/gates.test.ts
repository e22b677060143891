import { describe, expect } from 'vitest'
import { BROWSER, follow, shorten, TARGET } from '../../../../test/harness/links.ts'
import { startTestServer, test } from '../../../../test/harness/server.ts'
import { BEHIND_PROXY, from, postForm, TWITTERBOT, wholeText } from '../../../../test/harness/visits.ts'
import { WRONG_GUESSES } from './password.ts'

const password = 'ひらけ ごま+&'
const outcome = ({ status, headers }) => [status, headers.get('location'), headers.get('cache-control')]
const PASSED = [303, TARGET, 'no-store']

async function statsOf(server, owner) {
  await server.flushClicks()
  return (await owner.get('/stats/sale')).body
}

describe('a click limit', () => {
  test('lets exactly that many of a crowd through, and more once it is raised', async ({ server }) => {
    const ann = await server.signUp('ann')
    await shorten(ann, { custom_alias: 'sale', max_clicks: 5 })
    const results = await Promise.all(Array.from({ length: 30 }, () => follow(server, 'sale')))
    expect(results.toSorted()).toEqual([...Array(25).fill(410), ...Array(5).fill(TARGET)])
    expect(await statsOf(server, ann)).toMatchObject({ used_clicks: 5, click_count: 5, status: 'exhausted' })
    expect(await follow(server, 'sale+')).toBe(410)
    await ann.patch('/links/sale', { max_clicks: 6 })
    expect([await follow(server, 'sale'), await follow(server, 'sale')]).toEqual([TARGET, 410])
  })

  test('is not used up by bots, HEADs, prefetches or previews, which do not learn the target', async ({ server }) => {
    await shorten(await server.signUp('ann'), { custom_alias: 'sale', max_clicks: 1 })
    for (const [method, path, headers] of [
      ['GET', '//sale', TWITTERBOT],
      ['GET', '//sale', { 'user-agent': '' }],
      ['HEAD', '//sale', BROWSER],
      ['GET', '//sale', { ...BROWSER, 'sec-purpose': 'prefetch' }],
      ['GET', '//sale+', BROWSER],
    ]) {
      const reply = await server.guest.request(method, path, undefined, headers)
      expect(outcome(reply)).toEqual([200, null, 'no-store'])
      expect(wholeText(reply)).not.toContain('example.org')
    }
    expect(outcome(await postForm(server, 'sale', {}, { 'user-agent': 'curl/8.5.0' }))).toEqual(PASSED)
    expect([(await postForm(server, 'sale')).status, await follow(server, 'sale')]).toEqual([410, 410])
  })
})

describe('a password', () => {
  test('hides the target from every way in, and only the right one takes a click', async ({ server }) => {
    const ann = await server.signUp('ann')
    await shorten(ann, { custom_alias: 'sale', password, max_clicks: 2, force_preview: true })
    for (const reply of [
      await server.guest.get('//sale', BROWSER),
      await server.guest.get('//sale+', BROWSER),
      await server.guest.get(`//sale?password=${encodeURIComponent(password)}`),
      await server.guest.request('HEAD', '//sale'),
      await postForm(server, 'sale'),
      await postForm(server, 'sale+', { password }),
      await postForm(server, 'sale', { password: 'a guess' }),
    ]) {
      expect(outcome(reply)).toEqual([401, null, 'no-store'])
      expect(wholeText(reply)).not.toMatch(/example\.org|argon2|<script|a guess/)
    }
    expect((await server.guest.get('//sale')).body.code).toBe('link_password_required')
    expect(outcome(await postForm(server, 'sale', { password }))).toEqual(PASSED)
    expect(await statsOf(server, ann)).toMatchObject({ used_clicks: 1, click_count: 1 })

    await ann.patch('/links/sale', { password: 'another one' })
    expect((await postForm(server, 'sale', { password })).status).toBe(401)
  })

  test('can be typed by a whole class at once, but not guessed at for long', async () => {
    const server = await startTestServer(BEHIND_PROXY)
    await shorten(await server.signUp('ann'), { custom_alias: 'sale', password })
    const send = (address, password) => postForm(server, 'sale', { password }, from(address))
    const statuses = async (password) => {
      const replies = await Promise.all(Array.from({ length: WRONG_GUESSES + 2 }, () => send('192.0.2.1', password)))
      return replies.map(({ status }) => status).toSorted()
    }
    expect(await statuses(password)).toEqual(Array(WRONG_GUESSES + 2).fill(303))
    expect(await statuses('a guess')).toEqual([...Array(WRONG_GUESSES).fill(401), 429, 429])
    const refused = await send('192.0.2.1', password)
    expect([refused.status, Number(refused.headers.get('retry-after')) > 0]).toEqual([429, true])
    expect(outcome(await send('192.0.2.2', password))).toEqual(PASSED)
  })
})

describe('the preview', () => {
  test('shows the target as text, keeps the title private, and counts no click', async ({ server }) => {
    const ann = await server.signUp('ann')
    const url = 'https://münchen.example/?a&lt;'
    await shorten(ann, { custom_alias: 'sale', url, title: 'Private', forward_query: true })
    for (const path of ['sale+', 'sale%2B', 'sale+).']) {
      const { status, body } = await server.guest.get(`//${path}?x=1`, BROWSER)
      expect(status).toBe(200)
      expect(body).toContain(
        '<strong>xn--mnchen-3ya.example</strong> https://xn--mnchen-3ya.example/?a&amp;lt;&amp;x=1<',
      )
      expect(body).toMatch(/action="\/sale\?x=1".*href="\/sale\+report"/s)
      expect(body).not.toContain('Private')
    }
    expect(outcome(await postForm(server, 'sale?x=1'))).toEqual([303, '/sale?x=1', 'no-store'])
    expect(await statsOf(server, ann)).toMatchObject({ click_count: 0, bot_count: 0 })
    expect([await follow(server, 'nothing+'), await follow(server, '+')]).toEqual([404, 404])
  })

  test('when it is forced, comes first, and going on is the click', async ({ server }) => {
    const ann = await server.signUp('ann')
    await shorten(ann, { custom_alias: 'sale', force_preview: true })
    const { status, body } = await server.guest.get('//sale', { ...BROWSER, referer: 'https://news.example/a?b' })
    expect([status, body.includes(TARGET)]).toEqual([200, true])
    expect(body).toContain('name="referrer" value="https://news.example"')
    expect(outcome(await postForm(server, 'sale'))).toEqual(PASSED)
    expect((await statsOf(server, ann)).click_count).toBe(1)
  })
})
