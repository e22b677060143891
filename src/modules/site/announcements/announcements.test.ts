import { expect } from 'vitest'
import { expectStatus } from '../../../../test/harness/client.ts'
import { test } from '../../../../test/harness/server.ts'
import { renderAnnouncement } from './render.ts'

test('guests read the pinned first and then the newest, and every change is on the audit log', async ({ server }) => {
  const root = await server.signUp('root', 'admin')
  const publish = async (title) => expectStatus(await root.post('/admin/announcements', { title, text: '**Hi**' }), 201)
  const [a, b, c] = [await publish('A'), await publish('B'), await publish('C'), await publish('D')]
  const replace = async (old, change) => (await root.put(`/admin/announcements/${old.id}`, { ...old, ...change })).body
  expect(await replace(a, { is_pinned: true })).toMatchObject({ is_pinned: true, edited_at: null })
  expect(await replace(b, { text: '*New*' })).toMatchObject({
    html: '<p><em>New</em></p>\n',
    edited_at: expect.any(String),
  })
  expectStatus(await root.delete(`/admin/announcements/${c.id}`), 204)
  expect((await replace(c, {})).code).toBe('not_found')

  const titles = []
  for (let cursor = ''; cursor !== null; ) {
    const page = expectStatus(await server.guest.get(`/announcements?limit=1&cursor=${cursor}`), 200)
    titles.push(page.items[0].title)
    cursor = page.next_cursor
  }
  expect(titles).toEqual(['A', 'D', 'B'])
  expect((await server.guest.get('/announcements?cursor=junk')).status).toBe(422)
  expect((await root.get('/admin/audit')).body.items.map(({ subject }) => subject).join('')).toBe('CBADCBA')
})

test.for([
  ['<script>alert(1)</script>', '<p>&lt;script&gt;alert(1)&lt;/script&gt;</p>'],
  ['[x](javascript:alert(1))', '<p>[x](javascript:alert(1))</p>'],
  ['[x](/app/problems)', '<p><a href="/app/problems">x</a></p>'],
  ['![x](https://example.org/a.png)', '<p>!<a href="https://example.org/a.png">x</a></p>'],
  ['# 見出し', '<h3>見出し</h3>'],
  ['これは**「重要」**です', '<p>これは<strong>「重要」</strong>です</p>'],
  ['|a|\n|-:|', '<table tabindex="0"><thead><tr><th>a</th></tr></thead></table>'],
])('%j is shown safely', ([text, html]) => {
  expect(renderAnnouncement(text).replaceAll('\n', '')).toBe(html)
})
