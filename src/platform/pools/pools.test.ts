import { expect, test } from 'vitest'
import { openTestPlatform } from '../../../test/harness/platform.ts'

test('a pool holds each member once, apart from other pools, and takes one back', async () => {
  const { pools } = await openTestPlatform()
  for (const members of [['あ', 'あ'], ['あ'], []]) await pools('a').add(members)
  expect([await pools('a').size(), await pools('b').size(), await pools('b').take()]).toEqual([1, 0, undefined])
  expect([await pools('a').take(), await pools('a').take(), await pools('a').size()]).toEqual(['あ', undefined, 0])
  await pools('a').add(['あ'])
  expect(await pools('a').take()).toBe('あ')
})

test('100 concurrent takers get 1,000 distinct members', async () => {
  const { pools } = await openTestPlatform()
  const members = Array.from({ length: 1000 }, (_, n) => `key${n}`)
  await pools('a').add(members)
  const taken = []
  async function takeTen() {
    for (let n = 0; n < 10; n++) taken.push(await pools('a').take())
  }
  await Promise.all(Array.from({ length: 100 }, takeTen))
  expect(taken.toSorted()).toEqual(members.toSorted())
})
