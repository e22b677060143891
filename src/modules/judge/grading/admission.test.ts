import { setImmediate as settle } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { LANGUAGES } from '../languages/index.ts'
import { createAdmission } from './admission.ts'
import { peakMemoryKb } from './obstacles.ts'

function queueOf(resources) {
  const admit = createAdmission(resources)
  const running = new Map()
  const ask = (name, memoryKb, signal?) =>
    admit(memoryKb, signal, () => new Promise((_, reject) => running.set(name, reject))).catch((error) => error)
  async function runningAfter(name?) {
    await settle()
    running.get(name)?.(new Error('ended'))
    running.delete(name)
    await settle()
    return [...running.keys()].join(' ')
  }
  return { ask, runningAfter }
}

test('a large judging waits until it fits, and small ones do not pass it', async () => {
  const { ask, runningAfter } = queueOf({ slots: 4, memoryKb: 100 })
  for (const [name, memoryKb] of Object.entries({ a: 30, b: 30, large: 80, c: 10, d: 20 })) ask(name, memoryKb)
  expect([await runningAfter(), await runningAfter('a'), await runningAfter('b'), await runningAfter('large')]).toEqual(
    ['a b', 'b', 'large c', 'c d'],
  )
})

test('no more run than there are slots, and one that wants more than there is runs alone', async () => {
  const { ask, runningAfter } = queueOf({ slots: 2, memoryKb: 100 })
  for (const [name, memoryKb] of Object.entries({ all: 500, a: 1, b: 1, c: 1 })) ask(name, memoryKb)
  expect([await runningAfter(), await runningAfter('all'), await runningAfter('a')]).toEqual(['all', 'a b', 'b c'])
})

test('one that gives up waiting makes way', async () => {
  const { ask, runningAfter } = queueOf({ slots: 4, memoryKb: 100 })
  const controller = new AbortController()
  const [, large] = [ask('a', 50), ask('large', 100, controller.signal), ask('b', 50)]
  controller.abort('stop')
  expect([await large, await runningAfter()]).toEqual(['stop', 'a b'])
})

const jury = (language, mebibytes?) => ({ language, limits: mebibytes && { memoryLimitKb: mebibytes * 1024 } })

test.for([
  ['the compiler', 'c', 256, {}, 1024],
  ["the language's allowance", 'java', 2048, {}, 2048 + 96],
  ['an interactor beside the submission', 'c', 512, { interactor: jury('java') }, 512 + 1024 + 96],
  ['a checker after the submission', 'c', 512, { checkerProgram: jury('cpp', 3000) }, 3000],
])('a judging reserves room for %s', ([, id, mebibytes, parts, expected]) => {
  const groups = [{ tests: [{}, { limits: { memoryLimitKb: mebibytes * 1024 } }] }]
  const language = LANGUAGES.find((each) => each.id === id)
  expect(peakMemoryKb({ limits: { memoryLimitKb: 1 }, groups, ...parts }, language, LANGUAGES) / 1024).toBe(expected)
})
