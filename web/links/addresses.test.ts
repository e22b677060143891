import { expect, test } from 'vitest'
import { completeUrl, readableUrl, shareableUrl } from './addresses.ts'

test('https:// is added to a bare host, and to nothing else', () => {
  for (const text of ['example.org', 'example.org:8080/a?b=http://c', '例え.jp/道 順', 'localhost:3000']) {
    expect(completeUrl(`\u3000${text} `)).toBe(`https://${text}`)
  }
  for (const text of [
    'http://example.org',
    'mailto:a@example.org',
    'javascript:a.b',
    'a@example.org',
    'two words.',
    '',
  ]) {
    expect(completeUrl(text)).toBe(text)
  }
})

test("a short link takes the page's origin only when the server knows itself by loopback alone", () => {
  const page = 'http://classroom.test:8080'
  expect(shareableUrl({ short_url: 'http://localhost:8080/sale' }, page)).toBe(`${page}/sale`)
  expect(shareableUrl({ short_url: 'https://go.example.org/sale' }, page)).toBe('https://go.example.org/sale')
})

test('a target is shown with its letters decoded, but not its separators, controls or broken escapes', () => {
  expect(readableUrl('https://example.org/%E9%81%93%2F%E2%80%AE?%82%A0')).toBe('example.org/道%2F%E2%80%AE?%82%A0')
  expect(readableUrl('http://example.org/')).toBe('http://example.org/')
})
