import type { Verdict } from '../../../contracts/verdicts.ts'
import type { GroupResult } from './grader-types.ts'
import { ProblemFault } from './problem-fault.ts'
import type { ScoredTest, ScoreGroup } from './task.ts'
import type { Ruling } from './verdict-rules.ts'

/** ICPC's order for `worst_error`. */
const WORST_FIRST: Verdict[] = ['RE', 'MLE', 'TLE', 'OLE', 'WA', 'PE']
const SCORE_DECIMALS = 6

const sum = (scores: number[]): number => scores.reduce((total, score) => total + score, 0)
const AGGREGATES: Record<ScoreGroup['aggregate'], (scores: number[]) => number> = {
  sum,
  avg: (scores) => sum(scores) / scores.length,
  min: (scores) => scores.reduce((least, score) => Math.min(least, score)),
  max: (scores) => scores.reduce((most, score) => Math.max(most, score)),
}

/** Is asked only for the tests that the rules need, in their order, and may be asked for one again. */
export type JudgeTest = (name: string) => Promise<Pick<Ruling, 'verdict' | 'points'>>

export interface Scored {
  verdict: Verdict
  score: number
  /** Every group below the root, parents first. */
  groups: GroupResult[]
}

interface Outcome {
  /** Null if it was not run. */
  verdict: Verdict | null
  score: number
  /** The first failure among its tests, whatever its own verdict forgives. */
  failure: Verdict | undefined
  /** Every test was run and accepted. */
  isPassed: boolean
  /** A checker gave some of the points, so the tests after it still matter. */
  isPartial?: boolean
}

const NOT_RUN: Outcome = { verdict: null, score: 0, failure: undefined, isPassed: false }

interface Walk {
  judgeTest: JudgeTest
  passed: Set<string>
  groups: GroupResult[]
  /** Stands for the members that a failure elsewhere has left out. */
  firstFailure?: Verdict | undefined
}

/**
 * ICPC's rules can accept a submission that fails whole groups. Here AC means solved, so one that has lost points to a
 * failed test gets that test's verdict. Throws `ProblemFault` for a score that the problem's own rules forbid.
 */
export async function scoreSubmission(root: ScoreGroup, judgeTest: JudgeTest): Promise<Scored> {
  const walk: Walk = { judgeTest, passed: new Set(), groups: [] }
  const outcome = await scoreGroup(walk, root, -1, true)
  const score = round(outcome.score)
  const isShort = root.maxScore === null || score < round(root.maxScore)
  const verdict = outcome.verdict === 'AC' && isShort && !outcome.isPassed ? outcome.failure : outcome.verdict
  return { verdict: verdict ?? walk.firstFailure ?? 'WA', score, groups: walk.groups.slice(1) }
}

async function scoreGroup(walk: Walk, group: ScoreGroup, depth: number, isReached: boolean): Promise<Outcome> {
  const result: GroupResult = { name: group.name, depth, verdict: null, score: 0, maxScore: group.maxScore }
  walk.groups.push(result)
  const isRun = isReached && (group.requires ?? []).every((name) => walk.passed.has(name))
  const counted: Outcome[] = []
  let isGoing = isRun
  for (const member of group.members) {
    let outcome = NOT_RUN
    if ('members' in member) outcome = await scoreGroup(walk, member, depth + 1, isGoing)
    else if (isGoing) outcome = scoreTest(member, await walk.judgeTest(member.test))
    walk.firstFailure ??= outcome.failure
    if ('members' in member && member.isIgnored) continue
    counted.push(outcome)
    if (group.onFailure === 'stop' && outcome.verdict !== 'AC' && !outcome.isPartial) isGoing = false
  }
  if (!isRun) return NOT_RUN

  const outcome = combine(group, counted, walk.firstFailure)
  if (outcome.isPassed) walk.passed.add(group.name)
  Object.assign(result, { verdict: outcome.verdict, score: round(outcome.score) })
  return outcome
}

function combine(group: ScoreGroup, members: Outcome[], firstFailure: Verdict = 'WA'): Outcome {
  const verdict = verdictOf(group, members) ?? firstFailure
  const isZero = members.length === 0 || (group.zeroOnFailure && verdict !== 'AC')
  const score = isZero ? 0 : AGGREGATES[group.aggregate](members.map((member) => member.score))
  const least = verdict === 'AC' ? group.minScore : undefined
  requireWithin(`group ${group.name}`, score, least, group.maxScore ?? undefined)
  const failure = members.find((member) => member.failure)?.failure
  return { verdict, score, failure, isPassed: members.every((member) => member.isPassed) }
}

function verdictOf(group: ScoreGroup, members: Outcome[]): Verdict | null | undefined {
  const verdicts = members.map((member) => member.verdict)
  if (group.verdict === 'always_accept' || verdicts.every((verdict) => verdict === 'AC')) return 'AC'
  if (group.acceptIfAnyAccepted && verdicts.includes('AC')) return 'AC'
  const worst = group.verdict === 'worst_error' ? WORST_FIRST.find((verdict) => verdicts.includes(verdict)) : undefined
  return worst ?? verdicts.find((verdict) => verdict && verdict !== 'AC')
}

function scoreTest(test: ScoredTest, { verdict, points }: Pick<Ruling, 'verdict' | 'points'>): Outcome {
  const isPassed = verdict === 'AC'
  const outcome = { verdict, isPassed, failure: isPassed ? undefined : verdict }
  if (!isPassed && !points?.value) return { ...outcome, score: test.rejectScore ?? 0 }
  // A testlib checker does not know that a test, such as a sample, is worth nothing.
  if (points?.kind === 'points' && test.acceptScore === 0) return { ...outcome, score: 0 }
  const given = points && points.kind !== 'share' ? points.value : undefined
  const score = given ?? (test.acceptScore === null ? undefined : test.acceptScore * (points?.value ?? 1))
  if (score === undefined) throw new ProblemFault(`The checker gave no score for test ${test.test}, which needs one.`)
  requireWithin(`test ${test.test}`, score, undefined, test.maxScore)
  return { ...outcome, score, isPartial: !isPassed }
}

function requireWithin(what: string, exact: number, least = -Infinity, most = Infinity): void {
  const score = round(exact)
  if (Number.isFinite(score) && score >= round(least) && score <= round(most)) return
  const bound = score < least ? `below its minimum of ${least}` : `above its maximum of ${most}`
  throw new ProblemFault(`The score of ${what} is ${score}, ${bound}.`)
}

/** So that three thirds make a whole. */
function round(score: number): number {
  return Number(score.toFixed(SCORE_DECIMALS))
}

/** The most that any group gives for each test. It is 0 where only the checker says what a test is worth. */
export function worthOfTests(group: ScoreGroup, worth = new Map<string, number>()): Map<string, number> {
  for (const member of group.members) {
    if ('members' in member) worthOfTests(member, worth)
    else worth.set(member.test, Math.max(worth.get(member.test) ?? 0, member.acceptScore ?? 0))
  }
  return worth
}
