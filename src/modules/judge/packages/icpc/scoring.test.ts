import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { openProblem, writePackage } from '../../../../../test/harness/packages.ts'
import { scoreSubmission } from '../../grading/scoring.ts'

const TESTS = ['a/1', 'a/2', 'b/x/1', 'b/y/1', 'b/y/2']

/** The scores of a package with one sample and TESTS, given the settings of its folders under data/. */
async function scoringOf(version, settings) {
  const { task } = await openProblem(
    writePackage({
      'problem.yaml': `problem_format_version: ${version}\ntype: scoring`,
      ...Object.fromEntries(['1.in', '1.ans', '2.in', '2.ans'].map((name) => [`data/secret/${name}`, null])),
      ...Object.fromEntries(TESTS.flatMap((name) => ['in', 'ans'].map((end) => [`data/secret/${name}.${end}`, '1\n']))),
      ...Object.fromEntries(Object.entries(settings).map(([folder, text]) => [`data/${folder}/testdata.yaml`, text])),
    }),
  )
  return task.scoring
}

/** With nothing failed, and then with each of these tests failed alone. */
async function scores(scoring, ...failures) {
  const results = []
  for (const failed of ['nothing', ...failures]) {
    const judge = async (name) => ({ verdict: name.endsWith(failed) ? 'WA' : 'AC' })
    results.push((await scoreSubmission(scoring, judge)).score)
  }
  return results
}

describe('legacy', () => {
  test('by default each test is a point, and a failure loses them all', async () => {
    const scoring = await scoringOf('legacy', {})
    expect([scoring.maxScore, await scores(scoring, 'b/y/2')]).toEqual([6, [6, 0]])
  })

  test('each setting comes from the nearest folder that has it', async () => {
    const scoring = await scoringOf('legacy', {
      '.': 'on_reject: continue\ngrader_flags: ignore_sample\nrange: 0 +inf',
      secret: 'grader_flags: accept_if_any_accepted\naccept_score: 10',
      'secret/a': 'grader_flags: sum min\naccept_score: 30',
      'secret/b/y': 'grader_flags: avg always_accept\nreject_score: 2',
    })
    expect(scoring.maxScore).toBe(50)
    expect(await scores(scoring, 'sample/1', 'a/1', 'b/x/1', 'b/y/1')).toEqual([50, 50, 20, 40, 46])
  })

  test('a score above the range is a fault of the problem', async () => {
    await expect(scores(await scoringOf('legacy', { 'secret/a': 'range: 0 1' }))).rejects.toThrow('above its maximum')
  })
})

describe('2025-09', () => {
  test('groups are pass-fail unless they say otherwise, and a plain folder is no group', async () => {
    const scoring = await scoringOf('2025-09', {
      'secret/a': 'max_score: 40',
      'secret/b': 'max_score: 60\nscore_aggregation: sum',
    })
    expect(await scores(scoring, 'sample/1', 'a/2', 'b/x/1', 'b/y/1')).toEqual([100, 100, 60, 80, 80])
  })

  test('with no groups, the tests share 100 points', async () => {
    expect(await scores(await scoringOf('2025-09', {}), 'a/1')).toEqual([100, 80])
  })

  test('a group scores only if those that it requires are passed', async () => {
    const scoring = await scoringOf('2025-09', {
      'secret/a': 'max_score: 40',
      'secret/b': 'max_score: 60\nrequire_pass: [sample, secret/a]',
    })
    expect(await scores(scoring, 'sample/1', 'a/1', 'b/x/1')).toEqual([100, 40, 0, 40])
  })

  test('in a group with no bound, the validator must give each score', async () => {
    const scoring = await scoringOf('2025-09', { secret: 'max_score: unbounded' })
    const judge = async () => ({ verdict: 'AC', points: { kind: 'score', value: 70 } })
    expect([scoring.maxScore, (await scoreSubmission(scoring, judge)).score]).toEqual([null, 350])
    await expect(scores(scoring)).rejects.toThrow('gave no score')
  })
})

test('in the draft, every folder is a group, and those with no score share what is left', async () => {
  const scoring = await scoringOf('2023-07-draft', {
    'secret/b': 'scoring: {score: 70, aggregation: sum}',
    'secret/b/x': 'scoring: {score: 10}',
  })
  expect(await scores(scoring, 'a/1', 'b/x/1', 'b/y/2')).toEqual([100, 70, 90, 40])
})

test.each([
  ['2025-09', { 'secret/a': 'max_score: 40', 'secret/b': '' }, /^data\/secret\/b\/testdata.yaml: it needs a max_score/],
  ['2025-09', { 'secret/a': 'max_score: 60', 'secret/b': 'max_score: 60' }, /120 points, more than its own 100/],
  ['2025-09', { 'secret/a': 'max_score: 1\nrequire_pass: secret/b' }, /secret\/b, which is not an earlier group/],
  ['2025-09', { sample: 'max_score: 5' }, /only in data\/secret/],
  ['2025-09', { secret: 'max_score: lots' }, /max_score: expected a number of points/],
  ['2025-09', { secret: 'max_score: 5', 'secret/a': 'accept_score: 5' }, /keys of two versions/],
  ['legacy', { secret: 'grader_flags: median' }, /no flag "median"/],
  ['legacy', { secret: 'range: 5' }, /range: expected the least and the most/],
  ['legacy', { secret: 'grader_flags: avg always_accept' }, /both avg and on_reject: break/],
  ['legacy', { secret: 'grading: custom' }, /custom graders/],
])('%s with %j is refused', async (version, settings, message) => {
  await expect(scoringOf(version, settings)).rejects.toThrow(message)
})

test('any settings give a clear refusal, or scores that name each test once and survive storing', async () => {
  const lines = (...choices) => fc.subarray(choices, { maxLength: 2 }).map((chosen) => chosen.join('\n'))
  const folders = fc.constantFrom('.', 'sample', 'secret', 'secret/a', 'secret/b', 'secret/b/y')
  const settings = [
    lines(
      'accept_score: -3',
      'reject_score: 1e3',
      'range: inf -inf',
      'range: 0 inf',
      'grader_flags: ignore_sample max',
    ),
    lines(
      'max_score: 0',
      'max_score: unbounded',
      'score_aggregation: min',
      'require_pass: sample',
      'scoring: {score: 7}',
    ),
  ].map((text) => fc.dictionary(folders, text, { maxKeys: 3 }))
  const names = (group) => group.members.flatMap((member) => member.test ?? names(member))
  const version = fc.constantFrom('legacy', '2023-07-draft', '2025-09')
  const property = fc.asyncProperty(version, fc.oneof(...settings), async (chosen, files) => {
    const scoring = await scoringOf(chosen, files).catch((error) => void expect(error.code).toMatch(/^package_/))
    if (!scoring) return
    expect(names(scoring)).toEqual(['sample/1', ...TESTS.map((name) => `secret/${name}`)])
    expect(JSON.parse(JSON.stringify(scoring))).toEqual(scoring)
  })
  await fc.assert(property, { seed: 1, numRuns: 60 })
})
