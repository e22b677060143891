import { VERDICTS, type Verdict } from '../../../contracts/verdicts.ts'
import type { Grading, TestResult } from '../grading/index.ts'
import type { PackagedSolution, SolutionRule } from '../packages/index.ts'

/** Scores are rounded to six decimals. */
const SCORE_TOLERANCE = 1e-6

export type Claim = Pick<PackagedSolution, 'expected' | 'rules'>

/** A grading, whose tests may include some that judging had left out. */
export type Evidence = Pick<Grading, 'verdict' | 'score' | 'maxScore' | 'groups' | 'fault' | 'tests'>

/** Undefined when the solution did all that its package says of it. */
export function findBreach(claim: Claim, evidence: Evidence): string | undefined {
  return settledBreach(claim, evidence) ?? firstOf(claim.rules, (rule) => unmetDemand(rule, evidence.tests))
}

/** The tests that have not run and could still change the outcome. */
export function openTests(claim: Claim, evidence: Evidence, allTests: string[]): Set<string> {
  if (evidence.verdict === 'CE' || evidence.fault !== null || settledBreach(claim, evidence)) return new Set()
  const ran = new Set(evidence.tests.map(({ name }) => name))
  const open = (claim.rules ?? []).filter((rule) => rule.permitted || unmetDemand(rule, evidence.tests))
  return new Set(open.flatMap((rule) => rule.tests?.names ?? allTests).filter((name) => !ran.has(name)))
}

/** One that no further test can undo. */
function settledBreach({ expected, rules }: Claim, evidence: Evidence): string | undefined {
  const { verdict, score, maxScore, fault } = evidence
  if (fault !== null && expected !== 'JE') return fault
  if (verdict !== expected && verdict === 'CE') return 'It does not compile.'
  if (expected === 'partial') {
    if (score === 0) return 'It scores nothing.'
    if (maxScore !== null && score >= maxScore) return 'It has the full score.'
  } else if (!rules && expected !== 'any') {
    const overall = expected === 'rejected' ? VERDICTS.filter((each) => each !== 'AC') : [expected]
    return brokenLimit({ overall }, evidence)
  }
  return firstOf(rules, (rule) => brokenLimit(rule, evidence) ?? wrongScore(rule, evidence))
}

function brokenLimit(rule: SolutionRule, { verdict, tests }: Evidence): string | undefined {
  if (rule.overall && !rule.overall.includes(verdict)) {
    const deciding = tests.find((test) => test.verdict === verdict)
    return verdict === 'AC' || !deciding ? `Its verdict is ${verdict}.` : `Test ${deciding.name} is ${verdict}.`
  }
  const { permitted } = rule
  const stray = permitted && testsOf(rule, tests).find((test) => !permitted.includes(test.verdict))
  return stray && `Test ${stray.name} is ${stray.verdict}, but may only be ${either(permitted)}.`
}

function wrongScore({ score: range, tests }: SolutionRule, { score, groups }: Evidence): string | undefined {
  if (!range) return undefined
  const [least, most] = range
  const scored = tests ? groups.filter(({ name }) => tests.groups?.includes(name)) : [{ name: 'It', score }]
  const wrong = scored.find((each) => each.score < least - SCORE_TOLERANCE || each.score > most + SCORE_TOLERANCE)
  return wrong && `${wrong.name} scores ${wrong.score}, not ${least === most ? least : `${least} to ${most}`}.`
}

function unmetDemand(rule: SolutionRule, allTests: TestResult[]): string | undefined {
  const { required, message } = rule
  const tests = testsOf(rule, allTests)
  const scope = rule.tests ? ` in ${rule.tests.label}` : ''
  if (required && !tests.some((test) => required.includes(test.verdict))) {
    return `No test${scope} is ${either(required)}.`
  }
  if (message && !tests.some(({ checkerMessage }) => checkerMessage.includes(message))) {
    return `The validator says "${message}" of no test${scope}.`
  }
  return undefined
}

function testsOf(rule: SolutionRule, tests: TestResult[]): TestResult[] {
  const names = rule.tests && new Set(rule.tests.names)
  return names ? tests.filter(({ name }) => names.has(name)) : tests
}

function firstOf(rules: Claim['rules'], check: (rule: SolutionRule) => string | undefined): string | undefined {
  return rules?.map(check).find(Boolean)
}

function either(verdicts: Verdict[]): string {
  return verdicts.join(' or ')
}
