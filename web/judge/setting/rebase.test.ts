import { expect, test } from 'vitest'
import { rebase } from './rebase.ts'

const base = { title: 'A', tags: ['x'] }
const draft = { base, value: { ...base, title: 'Mine' } }

test('a draft takes in a field that someone else has changed', () => {
  const saved = { title: 'A', tags: ['y'] }
  expect(rebase(draft, saved)).toEqual({ base: saved, value: { title: 'Mine', tags: ['y'] } })
})

test('the same change made twice is no clash', () => {
  const saved = { title: 'Mine', tags: ['y'] }
  expect(rebase(draft, saved)).toEqual({ base: saved, value: saved })
})

test('a draft that clashes stays as it was typed', () => {
  expect(rebase(draft, { title: 'Theirs', tags: ['y'] })).toEqual(draft)
})
