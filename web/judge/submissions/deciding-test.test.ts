import { expect, test } from 'vitest'
import { decidingTest } from './deciding-test.ts'

test.for([
  ['TLE', ['WA', 'AC', 'TLE'], true, 3],
  ['WA', ['WA', 'AC', 'WA'], true, 3],
  ['RE', ['AC', 'WA', 'RE'], true, 3],
  ['WA', ['WA'], true, 1],
  ['AC', ['WA', 'AC'], true, undefined],
  ['JE', ['WA'], true, undefined],
  ['WA', ['WA', 'WA'], false, 1],
])(
  '%s after %j, of which the first is a sample (scored: %s), is due to test %s',
  ([verdict, verdicts, is_scored, number]) => {
    const tests = verdicts.map((each, at) => ({ verdict: each, number: at + 1, is_sample: at === 0 }))
    expect(decidingTest({ verdict, tests, is_scored })?.number).toBe(number)
  },
)
