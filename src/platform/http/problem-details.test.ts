import { pino } from 'pino'
import { expect, test } from 'vitest'
import { Outage } from '../outage.ts'
import { Overload } from '../overload.ts'
import { logFailure } from './problem-details.ts'

test('a fault is logged with its stack, an outage with only its cause, and overload not at all', () => {
  const lines = []
  const log = pino({}, { write: (line) => lines.push(JSON.parse(line)) })
  for (const error of [new TypeError('a fault'), new Outage('away'), new Overload('busy')]) logFailure(error, { log })
  expect(lines.map(({ err, cause }) => [err?.stack.split('\n')[0], cause])).toEqual([
    ['TypeError: a fault', undefined],
    [undefined, 'away'],
  ])
})
