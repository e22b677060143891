import fc from 'fast-check'
import { expect, test } from 'vitest'
import { canonicalise, parseHost } from './canonical.ts'
import { expressionsOf } from './safe-browsing/expressions.ts'

const formOf = (url) => Object.values(canonicalise(new URL(url))).join('')
const expressions = (url) => expressionsOf(canonicalise(new URL(url))).toSorted()

test.for([
  ['http://host.example/%25%32%35', 'host.example/%25'],
  ['http://host.example/%2525252525252525', 'host.example/%25'],
  ['http://host.example/%%%25%32%35asd%%', 'host.example/%25%25%25asd%25%25'],
  ['http://3221225991/x', '192.0.2.7/x'],
  ['http://0xc0.0.02.7/', '192.0.2.7/'],
  ['http://[::ffff:192.0.2.7]/', '192.0.2.7/'],
  ['http://[64:ff9b::192.0.2.7]/', '192.0.2.7/'],
  ['http://[2001:0DB8:0::1]/', '[2001:db8::1]/'],
  ['https://WWW..Host.example...:8443/a/./b/..', 'www.host.example/a/'],
  ['http://host.example//two//slashes?more//slashes', 'host.example/two/slashes?more//slashes'],
  ['http://host.example/a/%252e%252e/b', 'host.example/b'],
  ['http://host.example/q?', 'host.example/q?'],
  ['http://host.example/ab%23cd#fragment', 'host.example/ab%23cd'],
  ['http://bücher.example/ü', 'xn--bcher-kva.example/%C3%BC'],
])('%s is compared as %s', ([url, form]) => {
  expect(formOf(url)).toBe(form)
})

test('a canonical form is ASCII, and a URL has at most 30 expressions, itself among them', () => {
  const urls = fc.tuple(fc.webUrl({ withQueryParameters: true }), fc.string({ unit: 'binary' }))
  const holds = ([start, rest]) => {
    const url = `${start}/${rest}`
    expect(formOf(url)).toMatch(/^[!-~]+$/)
    expect(expressions(url)).toContain(formOf(url))
    expect(expressions(url).length).toBeLessThanOrEqual(30)
  }
  fc.assert(fc.property(urls, holds), { seed: 1 })
})

test('expressions join the names from the registrable domain down with the folders from the root', () => {
  const paths = ['/', '/1/', '/1/2.html', '/1/2.html?x=1']
  const both = ['a.example.co.uk', 'example.co.uk'].flatMap((host) => paths.map((path) => host + path))
  expect(expressions('http://a.example.co.uk/1/2.html?x=1')).toEqual(both)
  const hosts = ['a.b.c.d.e.f.com/', 'c.d.e.f.com/', 'd.e.f.com/', 'e.f.com/', 'f.com/']
  expect(expressions('http://a.b.c.d.e.f.com/')).toEqual(hosts)
  expect(expressions('http://192.0.2.7/1/')).toEqual(['192.0.2.7/', '192.0.2.7/1/'])
})

test.for(['com', '*.com', '42', '1.5', 'a b.example', 'a.example/path', 'me@a.example', ''])(
  '“%s” is no host to block',
  (text) => {
    expect(parseHost(text)).toBeUndefined()
  },
)
