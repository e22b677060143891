import type { Submission, TestOutcome } from '../../../src/contracts/judge/submissions.ts'

/**
 * The test that explains the verdict. On a scored problem the first failure need not: samples are seldom counted, and a
 * group may take its worst verdict.
 */
export function decidingTest({
  verdict,
  tests,
  is_scored,
}: Pick<Submission, 'verdict' | 'tests' | 'is_scored'>): TestOutcome | undefined {
  const alike = tests.filter((test) => test.verdict === verdict && verdict !== 'AC')
  return (is_scored && alike.find((test) => !test.is_sample)) || alike[0]
}
