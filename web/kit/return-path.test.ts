import fc from 'fast-check'
import { expect, test } from 'vitest'
import { returnAddress } from './return-path.ts'

test('a login returns to the page with its search and its fragment', () => {
  expect(returnAddress('/admin/users?q=a%26b#top')).toBe('/app/admin/users?q=a%26b#top')
})

test.for([undefined, '', 'https://example.com/', '//example.com', '/\\example.com', '/../sale', '/%2e%2e/sale'])(
  'a login that is told to go on to %s goes home',
  (next) => expect(returnAddress(next)).toBe('/app/'),
)

test('no text leads out of the app, not even to a short link on the same host', () => {
  const piece = fc.oneof(fc.constantFrom('/', '\\', '..', '.', '%2e', '\t', '\n', '@', ':', '?', '#'), fc.string())
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const { href } = new URL(returnAddress(`/${pieces.join('')}`), 'https://tokiba.test')
      expect(href).toMatch(/^https:\/\/tokiba\.test\/app\//)
    }),
    { seed: 1, numRuns: 1000 },
  )
})
