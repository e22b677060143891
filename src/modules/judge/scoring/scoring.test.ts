import fc from 'fast-check'
import { expect, test } from 'vitest'
import {
  MAX_CONTEST_MINUTES,
  MAX_CONTEST_PROBLEMS,
  MAX_ICPC_WEIGHT,
} from '../../../contracts/judge/contests/contests.ts'
import { MAX_MEMBER_BYTES } from '../../../platform/sorted-sets/sorted-sets.ts'
import { idOfTieKey, rankRows, scoreRuns, sortKeyOf, tieKeyOf, totalsOf } from './index.ts'
import { MAX_TOTAL_PENALTY } from './scores.ts'

const MINUTE = 60_000
const ICPC = {
  ...{ kind: 'icpc', ioiScoring: 'best_subtask', startsAtMs: 0, endsAtMs: 300 * MINUTE, frozenFromMs: 240 * MINUTE },
  ...{
    penaltyMinutes: 20,
    freeVerdicts: ['CE'],
    problems: [
      { id: 'A', weight: 1 },
      { id: 'B', weight: 3 },
    ],
  },
}
const IOI = { ...ICPC, kind: 'ioi', problems: [{ id: 'A', weight: 100 }] }

const run = (problemId, minute, verdict, share = null, subtaskShares = null) => ({
  ...{ id: `${minute}`, problemId, submittedAtMs: Math.round(minute * MINUTE) },
  ...{ verdict, share, subtaskShares },
})
const runsOf = (text) =>
  text
    .split(', ')
    .map((each) => each.split(' '))
    .map(([id, minute, verdict]) => run(id, Number(minute), verdict ?? null))

test.for([
  [
    'each solve is floored to its minute',
    'A 10.9 AC, B 20.9 AC',
    { solved: 2, score: 4, penalty: 30, last_solved_minute: 20 },
  ],
  ['earlier rejections cost, in whatever order they come', 'A 9 AC, A 1 WA, A 2 TLE', { penalty: 49 }],
  ['CE is no try', 'A 1 CE, A 9 AC, B 1 CE', { penalty: 9, cells: [{ tries: 1 }] }],
  ['JE is pending', 'A 1 JE, A 2, A 9 AC', { penalty: 9, cells: [{ tries: 1, pending: 2 }] }],
  [
    'nothing counts after an accept',
    'A 9 AC, A 10 WA, A 11, A 250 AC',
    { penalty: 9, cells: [{ tries: 1, pending: 0 }] },
  ],
  ['an unsolved problem costs nothing', 'A 9 WA', { solved: 0, penalty: 0, last_solved_minute: null }],
  ['every frozen run is pending', 'A 239.999 WA, A 240 CE, A 241 AC, A 242 WA', { cells: [{ tries: 1, pending: 3 }] }],
  ['runs outside the contest are nothing', 'A -1 AC, A 300 AC, C 1 AC', { cells: [] }],
])('ICPC: %s', ([, runs, expected]) => {
  expect(scoreRuns(ICPC, runsOf(runs))).toMatchObject(expected)
})

test('AC and JE keep their meaning among the free verdicts', () => {
  const rules = { ...ICPC, freeVerdicts: ['AC', 'JE', 'RE'] }
  expect(scoreRuns(rules, runsOf('A 1 RE, A 2 CE, A 3 JE, A 4 AC'))).toMatchObject({
    penalty: 24,
    cells: [{ pending: 1 }],
  })
})

test('IOI takes the best run, or the best of each subtask', () => {
  const runs = [
    run('A', 1, 'WA', 0.3, { a: 0.3, b: 0 }),
    run('A', 2, 'TLE', 0.7, { a: 0, b: 0.7 }),
    run('A', 3, 'WA', 0),
  ]
  expect(scoreRuns(IOI, runs)).toMatchObject({
    score: 100,
    solved: 1,
    penalty: 0,
    cells: [{ tries: 2, solved_minute: 2 }],
  })
  expect(scoreRuns({ ...IOI, ioiScoring: 'best_submission' }, runs)).toMatchObject({ score: 70, solved: 0 })
  expect(scoreRuns(IOI, [runs[0], run('A', 2, 'WA', 0.5)]).score).toBe(50)
  expect(scoreRuns(IOI, [run('A', 1, 'AC', 0.5), run('A', 2, 'AC', 0.8), run('A', 240, 'AC', 1)]).score).toBe(80)
})

test('IOI points are whole hundredths, and three thirds are a full score', () => {
  const thirds = ['a', 'b', 'c'].map((name, minute) => run('A', minute, 'WA', 0.333333, { [name]: 0.333333 }))
  expect([1, 2, 3].map((count) => scoreRuns(IOI, thirds.slice(0, count)).score)).toEqual([33.33, 66.67, 100])
  expect(scoreRuns(IOI, thirds).solved).toBe(1)
  expect(scoreRuns({ ...IOI, problems: ICPC.problems }, [run('A', 1, 'WA', 0.996)]).solved).toBe(0)
  expect(
    totalsOf(
      IOI,
      [0.1, 0.2].map((score) => ({ score, solved_minute: null })),
    ).score,
  ).toBe(0.3)
})

test('a sort key orders exactly as score, penalty and last solve do, up to every limit', () => {
  const near = (max) => fc.constantFrom(0, 1, max - 1, max)
  const totals = fc.record({
    score: near(MAX_CONTEST_PROBLEMS * MAX_ICPC_WEIGHT),
    penalty: near(MAX_TOTAL_PENALTY),
    last_solved_minute: near(MAX_CONTEST_MINUTES),
  })
  const orders = fc.property(totals, totals, (a, b) => {
    const order = b.score - a.score || a.penalty - b.penalty || a.last_solved_minute - b.last_solved_minute
    expect(Math.sign(sortKeyOf(ICPC, a) - sortKeyOf(ICPC, b))).toBe(Math.sign(order))
    expect(Number.isSafeInteger(sortKeyOf(ICPC, a)) && sortKeyOf(ICPC, a) < 0).toBe(true)
  })
  fc.assert(orders, { numRuns: 2000 })
  expect(totalsOf(ICPC, [{ score: 1, tries: 3_000_000, solved_minute: 1 }]).penalty).toBe(MAX_TOTAL_PENALTY)
})

test('any two names fit a sorted set, and sort there as they do in JavaScript', () => {
  const name = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 100, size: 'max' }),
    fc.string({ unit: fc.constantFrom('\ud800', '😀', '\ue000', '\u0001', '1', 'ﷺ') }),
  )
  const agrees = fc.property(name, name, (...names) => {
    const [a, b] = names.map((name, index) => tieKeyOf({ id: `${index}`.repeat(20), name }))
    expect([Buffer.byteLength(a) <= MAX_MEMBER_BYTES, a.isWellFormed(), idOfTieKey(a)]).toEqual([
      true,
      true,
      '0'.repeat(20),
    ])
    expect(Buffer.compare(Buffer.from(a), Buffer.from(b)) < 0).toBe(a < b)
  })
  fc.assert(agrees, { numRuns: 500 })
})

test('equals share a rank and leave a gap, in the order of their names, and the unofficial take none', () => {
  const row = (name, runs, is_official = true) => ({ id: name, name, is_official, ...scoreRuns(ICPC, runsOf(runs)) })
  const rows = [
    ...[row('Slow finish', 'A 1 AC, B 29 AC'), row('team 10', 'A 10 AC, B 20 AC'), row('Team 9', 'A 20 AC, B 10 AC')],
    ...[row('Light', 'A 1 AC'), row('Heavy', 'B 200 AC'), row('Guest', 'A 1 AC, B 1 AC', false)],
  ]
  expect(rankRows(ICPC, rows).map(({ rank, name }) => `${rank} ${name}`)).toEqual([
    ...['null Guest', '1 team 10', '1 Team 9'],
    ...['3 Slow finish', '4 Heavy', '5 Light'],
  ])
})
