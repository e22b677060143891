import type { ScoredTest, ScoreGroup } from '../../grading/task.ts'
import { invalid, shorten, unsupported } from '../refusals.ts'
import { type DataGroup, TOTAL } from './data-group.ts'
import type { TestYaml } from './schemas.ts'

const AGGREGATES = ['sum', 'avg', 'min', 'max'] as const
const VERDICT_MODES = ['worst_error', 'first_error', 'always_accept'] as const
const FLAGS: string[] = [...AGGREGATES, ...VERDICT_MODES, 'no_errors', 'ignore_sample', 'accept_if_any_accepted']

type Rules = {
  [Key in 'on_reject' | 'accept_score' | 'reject_score' | 'range' | 'grader_flags']: NonNullable<TestYaml[Key]>
}

const DEFAULTS: Rules = {
  on_reject: 'break',
  accept_score: 1,
  reject_score: 0,
  range: [-Infinity, Infinity],
  grader_flags: [],
}

/** The format's default grader. Each setting comes from the nearest folder that has it. */
export function legacyScoring(group: DataGroup, validatorScores: boolean, inherited = DEFAULTS): ScoreGroup {
  const own = Object.entries(group.yaml ?? {}).filter(([key, value]) => Object.hasOwn(DEFAULTS, key) && value !== null)
  const rules: Rules = { ...inherited, ...Object.fromEntries(own) }
  const { grader_flags: flags, accept_score: acceptScore, reject_score: rejectScore } = rules
  const unknown = flags.find((flag) => !FLAGS.includes(flag))
  if (unknown) throw invalid(group.path, `the default grader has no flag "${shorten(unknown)}"`)

  const aggregate = lastOf(flags, AGGREGATES) ?? 'sum'
  const verdict = lastOf(flags, VERDICT_MODES) ?? 'worst_error'
  const acceptIfAnyAccepted = flags.includes('accept_if_any_accepted')
  const stops = rules.on_reject === 'break'
  // The format leaves out the tests after a break, where the judge counts them as 0.
  const countsTheUnjudged = aggregate === 'avg' || (aggregate === 'min' && rejectScore > 0)
  if (stops && countsTheUnjudged && (acceptIfAnyAccepted || verdict === 'always_accept')) {
    throw unsupported(group.path, `groups that accept a failure, with both ${aggregate} and on_reject: break,`)
  }

  const members = group.members.map((member): ScoreGroup | ScoredTest => {
    if (typeof member === 'string') return { test: member, acceptScore, ...(rejectScore !== 0 && { rejectScore }) }
    const isIgnored = member.name === 'sample' && flags.includes('ignore_sample')
    return { ...legacyScoring(member, validatorScores, rules), ...(isIgnored && { isIgnored }) }
  })
  const bests = members.flatMap((member) => {
    if ('test' in member) return validatorScores ? Infinity : Math.max(acceptScore, rejectScore)
    return member.isIgnored ? [] : (member.maxScore ?? Infinity)
  })
  const [least, most] = rules.range
  const maxScore = Math.min(most, Math.max(0, combine(aggregate, bests)))
  return {
    name: group.name || TOTAL,
    members,
    aggregate,
    onFailure: stops ? 'stop' : 'continue',
    maxScore: Number.isFinite(maxScore) ? Number(maxScore.toFixed(9)) : null,
    ...(Number.isFinite(least) && { minScore: least }),
    verdict,
    acceptIfAnyAccepted,
    zeroOnFailure: true,
  }
}

function lastOf<Flag extends string>(flags: string[], choices: readonly Flag[]): Flag | undefined {
  return flags.findLast((flag): flag is Flag => choices.some((choice) => choice === flag))
}

function combine(aggregate: ScoreGroup['aggregate'], scores: number[]): number {
  if (scores.length === 0) return 0
  if (aggregate === 'min' || aggregate === 'max') return scores.reduce((a, b) => Math[aggregate](a, b))
  return scores.reduce((a, b) => a + b) / (aggregate === 'avg' ? scores.length : 1)
}
