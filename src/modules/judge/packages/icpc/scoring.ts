import type { ScoredTest, ScoreGroup } from '../../grading/task.ts'
import { invalid, shorten, unsupported } from '../refusals.ts'
import { type DataGroup, groupsUnder, TOTAL, testsUnder } from './data-group.ts'
import { legacyScoring } from './legacy-scoring.ts'
import type { TestYaml } from './schemas.ts'
import type { Settings } from './settings.ts'

const LEGACY_KEYS = ['accept_score', 'reject_score', 'range', 'grader_flags', 'on_reject'] as const
const LATER_KEYS = ['max_score', 'score_aggregation', 'require_pass', 'scoring'] as const
const VERDICT_CHANGING_FLAGS = ['accept_if_any_accepted', 'always_accept', 'ignore_sample']
const SECRET_MAX_SCORE = 100

interface Walk {
  version: Settings['version']
  hasSamples: boolean
  /** The groups that have ended, which a later one may require. */
  ended: Set<string>
}

/** Undefined for a pass-fail problem. The keys decide which rules hold, since packages of the draft use either kind. */
export function scoringOf(data: DataGroup, settings: Settings, hasValidator: boolean): ScoreGroup | undefined {
  const groups = groupsUnder(data)
  const using = (keys: readonly (keyof TestYaml)[]): DataGroup | undefined =>
    groups.find(({ yaml }) => keys.some((key) => (yaml?.[key] ?? null) !== null))
  const [legacy, later] = [using(LEGACY_KEYS), using(LATER_KEYS)]
  if (!settings.isScored) {
    if (later) throw invalid(later.path, 'it sets scores, but problem.yaml does not say "type: scoring"')
    for (const { path, yaml } of groups) {
      const flag = yaml?.grader_flags?.find((each) => VERDICT_CHANGING_FLAGS.includes(each))
      if (flag) throw unsupported(path, `pass-fail problems with grader flags such as ${flag}`)
    }
    return undefined
  }
  if (legacy && later) throw unsupported(later.path, `scores in the keys of two versions (see ${shorten(legacy.path)})`)
  if (later || (!legacy && settings.version !== 'legacy')) return laterScoring(data, settings.version)
  const { validation } = settings.yaml
  return legacyScoring(data, validation ? validation.includes('score') : hasValidator)
}

/** The rules of the 2023-07 draft and 2025-09: the score is that of `secret`. */
export function laterScoring(data: DataGroup, version: Settings['version']): ScoreGroup {
  const [sample, secret] = ['sample', 'secret'].map((name) => groupsUnder(data).find((group) => group.name === name))
  if (!secret) throw invalid(data.path, 'a scoring problem needs tests in data/secret/')
  const misplaced = [data, sample].find(
    (group) => group && Object.values(rulesOf(group)).some((rule) => rule !== undefined),
  )
  if (misplaced) throw invalid(misplaced.path, 'scores can be set only in data/secret/ and below')

  const walk: Walk = { version, hasSamples: Boolean(sample), ended: new Set(['sample']) }
  const scored = scoreGroup(walk, secret, rulesOf(secret).maxScore ?? SECRET_MAX_SCORE)
  const samples: ScoreGroup = {
    name: 'sample',
    members: (sample ? testsUnder(sample) : []).map((test) => ({ test, acceptScore: 0 })),
    aggregate: 'min',
    onFailure: 'continue',
    maxScore: null,
    isIgnored: true,
  }
  const members = sample ? [samples, scored] : [scored]
  return { name: TOTAL, members, aggregate: 'sum', onFailure: 'continue', maxScore: scored.maxScore }
}

function scoreGroup(walk: Walk, group: DataGroup, most: number): ScoreGroup {
  const { aggregation = group.name === 'secret' ? 'sum' : 'pass-fail', required = [] } = rulesOf(group)
  const unknown = required.find((name) => !walk.ended.has(name))
  if (unknown) throw invalid(group.path, `require_pass names ${shorten(unknown)}, which is not an earlier group`)
  if (aggregation === 'pass-fail' && most === Infinity) throw invalid(group.path, 'a pass-fail group needs a max_score')

  const children = aggregation === 'pass-fail' ? testsUnder(group) : childrenOf(walk, group)
  const stated = children.map((child) => (typeof child === 'string' ? undefined : rulesOf(child).maxScore))
  const share = aggregation === 'sum' ? shareOf(group, most, stated) : most
  const members = children.map((child, at): ScoreGroup | ScoredTest => {
    if (typeof child === 'string') {
      return share === Infinity
        ? { test: child, acceptScore: null }
        : { test: child, acceptScore: share, maxScore: share }
    }
    const childMost = stated[at] ?? (walk.version === '2025-09' ? Infinity : share)
    if (childMost === Infinity && most < Infinity)
      throw invalid(child.path, `it needs a max_score, as ${group.name} has one`)
    return scoreGroup(walk, child, childMost)
  })
  walk.ended.add(group.name)
  const requires = required.filter((name) => walk.hasSamples || name !== 'sample')
  return {
    name: group.name,
    members,
    aggregate: aggregation === 'sum' ? 'sum' : 'min',
    onFailure: aggregation === 'sum' ? 'continue' : 'stop',
    maxScore: most === Infinity ? null : most,
    ...(requires.length > 0 && { requires }),
  }
}

/** Since 2025-09, a folder with no settings file only sorts tests, and is not a group. */
function childrenOf(walk: Walk, { members }: DataGroup): DataGroup['members'] {
  if (walk.version !== '2025-09') return members
  return members.flatMap((member) => (typeof member === 'string' || member.yaml ? member : childrenOf(walk, member)))
}

/** What the stated scores leave over is split evenly among the other members. */
function shareOf(group: DataGroup, most: number, stated: (number | undefined)[]): number {
  if (most === Infinity) return most
  const taken = stated.reduce<number>((sum, score) => sum + (score !== undefined && score < Infinity ? score : 0), 0)
  if (taken > most + 1e-9) throw invalid(group.path, `its groups have ${taken} points, more than its own ${most}`)
  return Math.max(0, most - taken) / Math.max(1, stated.filter((score) => score === undefined).length)
}

interface Rules {
  maxScore: number | undefined
  aggregation: 'pass-fail' | 'sum' | 'min' | undefined
  required: string[] | undefined
}

/** The draft kept them in a map. */
function rulesOf({ yaml }: DataGroup): Rules {
  const draft = yaml?.scoring
  return {
    maxScore: yaml?.max_score ?? draft?.score ?? undefined,
    aggregation: yaml?.score_aggregation ?? draft?.aggregation ?? undefined,
    required: yaml?.require_pass ?? draft?.require_pass ?? draft?.['require-pass'] ?? undefined,
  }
}
