import Fastify from 'fastify'
import { expect, test } from 'vitest'
import { setRetryAfter } from './retry-after.ts'

test('a wait is given in whole seconds, and never as none', async () => {
  const waits = [undefined, 0, 1, 1000, 1001]
  const app = Fastify().get('/:index', (request, reply) => {
    setRetryAfter(reply, waits[request.params.index])
    return ''
  })
  const answers = await Promise.all(waits.map((_, index) => app.inject(`/${index}`)))
  expect(answers.map(({ headers }) => headers['retry-after'])).toEqual([undefined, '1', '1', '1', '2'])
})
