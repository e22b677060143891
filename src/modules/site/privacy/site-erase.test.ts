import { expect, test } from 'vitest'
import { withoutName } from './site-erase.ts'

test.each([
  ['@a.b', '@~deleted-123456'],
  ['Cup: @a.b (premium), @a.b.', 'Cup: @~deleted-123456 (premium), @~deleted-123456.'],
  ['@a.b2 @a.b-c @a.b.c @axb a.b me@a.b', '@a.b2 @a.b-c @a.b.c @axb a.b me@a.b'],
  ['@a.b..c @a.b.-c', '@a.b..c @a.b.-c'],
])('the audit log loses only the whole name: %s', (text, expected) => {
  expect(withoutName(text, { id: 'x123456', username: 'a.b' })).toBe(expected)
})
