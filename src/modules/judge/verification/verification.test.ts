import { describe, expect, test } from 'vitest'
import { openProblem, writePackage } from '../../../../test/harness/packages.ts'
import { findBreach, openTests } from './expectations.ts'
import { limitFor } from './time-limit.ts'

const NAMES = ['sample/1', 'secret/1', 'secret/2']
const LEGACY = { 'problem.yaml': '' }

/** The solution in that folder, as the package reader describes it. */
async function claimOf(folder, changes = {}) {
  const files = { 'submissions/accepted/double.js': null, [`submissions/${folder}/a.js`]: '', ...changes }
  return (await openProblem(writePackage(files))).solutions[0]
}

function evidence(verdicts, more = {}) {
  const tests = verdicts
    .split(' ')
    .map((verdict, at) => ({ name: NAMES[at], verdict, checkerMessage: `said ${verdict}` }))
  const verdict = tests.find((each) => each.verdict !== 'AC')?.verdict ?? 'AC'
  return {
    verdict,
    score: verdict === 'AC' ? 100 : 0,
    maxScore: 100,
    groups: [],
    fault: verdicts.includes('JE') ? 'Broken.' : null,
    tests,
    ...more,
  }
}

describe('folders', () => {
  test.each([
    ['accepted', 'AC AC AC', true, true],
    ['accepted', 'AC AC WA', false, false],
    ['wrong_answer', 'AC PE AC', true, true],
    ['wrong_answer', 'AC AC AC', false, false],
    ['wrong_answer', 'WA RE AC', true, false],
    ['wrong_answer', 'TLE WA AC', false, false],
    ['time_limit_exceeded', 'AC TLE TLE', true, true],
    ['time_limit_exceeded', 'WA TLE AC', true, false],
    ['time_limit_exceeded', 'WA AC AC', false, false],
    ['time_limit_exceeded', 'RE TLE AC', false, false],
    ['run_time_error', 'AC MLE AC', true, true],
    ['run_time_error', 'WA RE AC', true, false],
    ['rejected', 'AC AC OLE', true, true],
    ['rejected', 'AC AC AC', false, false],
    ['rejected', 'WA JE AC', false, false],
    ['brute_force', 'AC RE TLE', true, true],
    ['brute_force', 'AC TLE WA', false, false],
    ['memory_limit_exceeded', 'AC RE AC', false, false],
    ['Run-Error', 'RE RE RE', true, true],
    ['slow_accepted', 'AC TLE AC', true, true],
    ['slow_accepted', 'AC WA AC', false, false],
  ])('%s with %s matches: %s in a legacy package, %s in 2025-09', async (folder, verdicts, ...matches) => {
    const claims = [await claimOf(folder, LEGACY), await claimOf(folder)]
    expect(claims.map((claim) => !findBreach(claim, evidence(verdicts)))).toEqual(matches)
  })

  test('a solution that does not compile matches only where that is expected', async () => {
    const failed = { verdict: 'CE', score: 0, fault: null, tests: [] }
    expect(findBreach(await claimOf('accepted'), failed)).toBe('It does not compile.')
    expect(findBreach({ expected: 'rejected' }, failed)).toBe('It does not compile.')
    expect(findBreach(await claimOf('compiler_error'), failed)).toBeUndefined()
  })

  test.each([
    [0, 'It scores nothing.'],
    [30, undefined],
    [100, 'It has the full score.'],
  ])('a partial solution that scores %i: %s', async (score, breach) => {
    expect(findBreach(await claimOf('partially_accepted'), evidence('AC AC WA', { score }))).toBe(breach)
  })

  test('the tests that judging left out are wanted only while they can change the outcome', async () => {
    const open = async (folder, verdicts, changes?) => [
      ...openTests(await claimOf(folder, changes), evidence(verdicts), NAMES),
    ]
    expect(await open('time_limit_exceeded', 'TLE', LEGACY)).toEqual([])
    expect(await open('time_limit_exceeded', 'AC WA', LEGACY)).toEqual(['secret/2'])
    expect(await open('time_limit_exceeded', 'TLE')).toEqual(['secret/1', 'secret/2'])
    expect(await open('time_limit_exceeded', 'WA')).toEqual([])
  })
})

describe('submissions.yaml', () => {
  const withYaml = (text) => ({ 'submissions/submissions.yaml': text })

  test("a folder's name changes its rule, and a glob adds one", async () => {
    const rule = ': {permitted: [AC, WA, TLE]}'
    const breach = async (glob) =>
      findBreach(await claimOf('time_limit_exceeded', withYaml(glob + rule)), evidence('WA TLE AC'))
    expect(await breach('time_limit_exceeded')).toBeUndefined()
    expect(await breach('time_limit_exceeded/*')).toBe('Test sample/1 is WA, but may only be AC or TLE.')
  })

  test('it gives a new folder a meaning, for some of the tests', async () => {
    const text = '"mixed/{a,b}.*":\n  sample: {permitted: [AC]}\n  secret/*2: {required: [TLE]}\n'
    const claim = await claimOf('mixed', withYaml(text))
    expect(findBreach(claim, evidence('AC WA TLE'))).toBeUndefined()
    expect(findBreach(claim, evidence('AC TLE AC'))).toBe('No test in secret/*2 is TLE.')
    expect(findBreach(claim, evidence('WA AC TLE'))).toMatch(/^Test sample\/1 is WA/)
    expect(claim.rules.map((rule) => rule.boundsTimeLimit)).toEqual([true, undefined])
  })

  test("it asks for scores, and for the validator's words", async () => {
    const claim = await claimOf('other', {
      'problem.yaml': 'problem_format_version: 2025-09\ntype: scoring',
      ...withYaml('other: {score: [40, 60], message: said WA, secret: {score: 50}}'),
    })
    const breach = (verdicts, score, ofSecret) =>
      findBreach(claim, evidence(verdicts, { score, groups: [{ name: 'secret', score: ofSecret }] }))
    expect(breach('AC AC WA', 50, 50)).toBeUndefined()
    expect(breach('AC AC WA', 61, 50)).toBe('It scores 61, not 40 to 60.')
    expect(breach('AC AC WA', 50, 49)).toBe('secret scores 49, not 50.')
    expect(breach('AC AC RE', 50, 50)).toBe('The validator says "said WA" of no test.')
  })

  test('it names a language, and takes a solution out of the timing', async () => {
    const claim = await claimOf('accepted', withYaml('accepted: {language: python3, use_for_time_limit: false}'))
    expect([claim.language, claim.rules]).toEqual(['python', [{ permitted: ['AC'] }]])
  })

  test.each([
    ['accepted: {permitted: [OK]}', 'accepted.permitted.0: expected AC, WA, TLE or RTE'],
    ['accepted: {secret/big: {required: [TLE]}}', 'secret/big is not a setting, and matches no test'],
    [`"${'{a,b}'.repeat(30)}": {}`, 'too many choices'],
  ])('%s is refused', async (text, cause) => {
    await expect(claimOf('accepted', withYaml(text))).rejects.toThrow(cause)
  })
})

describe('the time limit', () => {
  test.each([
    ['', 5, 1000],
    ['limits: {time_multiplier: 3}', 3, 1000],
    ['problem_format_version: 2023-07-draft', 2, 1000],
    [
      'problem_format_version: 2025-09\nlimits: {time_resolution: 0.25, time_multipliers: {ac_to_time_limit: 4}}',
      4,
      250,
    ],
  ])('with "%s" is %d times the slowest run, in steps of %i ms', async (text, multiplier, resolutionMs) => {
    expect((await openProblem(writePackage({ 'problem.yaml': text }))).timing).toEqual({ multiplier, resolutionMs })
  })

  test('is not inferred when the package stores one', async () => {
    expect((await openProblem(writePackage({ ...LEGACY, '.timelimit': '3' }))).timing).toBeUndefined()
  })

  test.each([
    [0, 5, 1000, 1000],
    [200, 5, 1000, 1000],
    [201, 5, 1000, 2000],
    [100, 1.1, 10, 110],
    [30_000, 100, 1000, 300_000],
  ])('of %i ms times %d, in steps of %i ms, is %i ms', (slowestMs, multiplier, resolutionMs, limitMs) => {
    expect(limitFor(slowestMs, { multiplier, resolutionMs })).toBe(limitMs)
  })
})
