import { expect, test } from 'vitest'
import { ProblemFault } from './problem-fault.ts'
import { scoreSubmission } from './scoring.ts'

const group = (name, members, more) => ({
  name,
  members,
  aggregate: 'sum',
  onFailure: 'continue',
  maxScore: null,
  ...more,
})
const each = (names, acceptScore, more) => [...names].map((test) => ({ test, acceptScore, ...more }))
const subtask = (names, score, more) =>
  group(names, each(names, score), { aggregate: 'min', onFailure: 'stop', maxScore: score, ...more })
const share = (value) => ({ verdict: 'WA', points: { kind: 'share', value } })
const scored = (value) => ({ verdict: 'AC', points: { kind: 'score', value } })

/** Tests are single letters, and pass unless `rulings` names them. */
async function run(root, rulings = {}) {
  let asked = ''
  const result = await scoreSubmission(root, async (name) => {
    asked += name
    const ruling = rulings[name] ?? 'AC'
    return typeof ruling === 'string' ? { verdict: ruling } : ruling
  })
  return { ...result, summary: `${result.verdict} ${result.score} ${asked}` }
}

const LEGACY = group(
  'data',
  [
    subtask('s', 0, { isIgnored: true }),
    group('secret', [subtask('ab', 40), subtask('cd', 60)], { acceptIfAnyAccepted: true, maxScore: 100 }),
  ],
  { maxScore: 100 },
)
const CHAIN = group('all', [
  subtask('ab', 20),
  subtask('c', 30, { requires: ['ab'] }),
  subtask('d', 50, { requires: ['c'] }),
])

test.for([
  ['everything right', LEGACY, {}, 'AC 100 sabcd'],
  ['an ignored sample', LEGACY, { s: 'WA' }, 'AC 100 sabcd'],
  ['a lost subtask, which is not AC', LEGACY, { s: 'WA', c: 'TLE' }, 'TLE 40 sabc'],
  ['every subtask lost', LEGACY, { a: 'RE', d: 'WA' }, 'RE 0 sacd'],
  ['a low score with no failure', group('g', each('a', 100), { maxScore: 100 }), { a: scored(87) }, 'AC 87 a'],
  [
    'an ignored sample that is required',
    group('g', [LEGACY.members[0], subtask('a', 5, { requires: ['s'] })]),
    { s: 'RE' },
    'RE 0 s',
  ],
  ['dependencies that hold', CHAIN, { d: 'WA' }, 'WA 50 abcd'],
  ['a dependency of a dependency', CHAIN, { b: 'MLE' }, 'MLE 0 ab'],
  ['shares under min, which do not stop it', subtask('abc', 40), { a: share(0.5), b: share(0.25) }, 'WA 10 abc'],
  ['a share of nothing', subtask('abc', 40), { a: share(0) }, 'WA 0 a'],
  ['max', group('g', each('ab', 40), { aggregate: 'max' }), { a: 'WA', b: share(0.5) }, 'WA 20 ab'],
  [
    'avg with reject scores',
    group('g', each('ab', 10, { rejectScore: -2 }), { aggregate: 'avg' }),
    { a: 'WA' },
    'WA 4 ab',
  ],
  ['a complete group', group('g', each('ab', 5), { zeroOnFailure: true }), { b: 'WA' }, 'WA 0 ab'],
  ['the first error', group('g', each('abc', 1)), { a: 'WA', b: 'TLE' }, 'WA 1 abc'],
  ['the worst error', group('g', each('abc', 1), { verdict: 'worst_error' }), { a: 'WA', b: 'TLE' }, 'TLE 1 abc'],
  ['always_accept with no bound', group('g', each('ab', 1), { verdict: 'always_accept' }), { a: 'WA' }, 'WA 1 ab'],
  ['sevenths', group('g', each('abcdefg', 100 / 7), { maxScore: 100 }), {}, 'AC 100 abcdefg'],
  ['an empty group', group('g', [subtask('', 5), subtask('a', 5)]), {}, 'AC 5 a'],
])('scoring %s', async ([, root, rulings, summary]) => {
  expect((await run(root, rulings)).summary).toBe(summary)
})

test('groups are listed parents first, with those that were not run', async () => {
  const { groups } = await run(
    { ...LEGACY, members: [subtask('s', 0), LEGACY.members[1]], onFailure: 'stop' },
    { s: 'WA' },
  )
  expect(groups.map(Object.values)).toEqual([
    ['s', 0, 'WA', 0, 0],
    ['secret', 0, null, 0, 100],
    ['ab', 1, null, 0, 40],
    ['cd', 1, null, 0, 60],
  ])
})

test.for([
  [group('g', each('a', null)), 'AC', 'no score for test a'],
  [group('g', each('a', 5, { maxScore: 5 })), scored(6), 'test a is 6, above its maximum of 5'],
  [group('g', each('ab', 5), { maxScore: 9 }), 'AC', 'group g is 10, above its maximum of 9'],
  [group('g', each('a', 5), { minScore: 0 }), scored(-1), 'group g is -1, below its minimum of 0'],
])("a score against the problem's own rules is its fault: %#", async ([root, a, message]) => {
  const error = await run(root, { a }).catch((thrown) => thrown)
  expect(error).toBeInstanceOf(ProblemFault)
  expect(error.message).toContain(message)
})

test("a testlib checker's points for a test that is worth nothing are dropped", async () => {
  const root = group('all', [...each('s', 0), ...each('a', 100)], { maxScore: 100 })
  const full = { verdict: 'AC', points: { kind: 'points', value: 100 } }
  expect((await run(root, { s: full, a: full })).summary).toBe('AC 100 sa')
})
