import {
  MAX_CONTEST_MINUTES,
  MAX_CONTEST_PROBLEMS,
  MAX_ICPC_WEIGHT,
  MAX_IOI_WEIGHT,
  MAX_PENALTY_MINUTES,
} from '../../../../../contracts/judge/contests/contests.ts'
import type { Verdict } from '../../../../../contracts/verdicts.ts'
import { MINUTE_MS } from '../../../../../platform/clock.ts'
import type { JudgeContext } from '../../../context.ts'
import { newContestRow } from '../../setup/new-contest.ts'
import type { ContestProblemRow, ContestRow } from '../../setup/tables.ts'
import { badFeed } from './feed-lines.ts'
import { type Feed, ONLY } from './read-feed.ts'

export type Maker = Pick<JudgeContext, 'newId' | 'clock'>

const DEFAULT_PENALTY_MS = 20 * MINUTE_MS
const DEFAULT_MAX_SCORE = 100

/** A feed that was cut between two lines can be told only by what it lacks. */
export function requireEnded({ objects, lastLine }: Feed): void {
  const state = objects.state.get(ONLY)
  if (state ? state.ended != null : objects.submissions.size > 0) return
  throw badFeed(
    lastLine,
    'the feed stops before the contest ends, so it may be cut off. To take it as it is, import it as unfinished',
  )
}

export function planContest(maker: Maker, { objects }: Feed, freeVerdicts: Verdict[]): ContestRow {
  const contest = objects.contest.get(ONLY)
  if (!contest) throw badFeed(undefined, 'This is no CLICS event feed: no event describes a contest')
  const { line, duration } = contest
  const state = objects.state.get(ONLY)
  const starts_at = state?.started ?? contest.start_time
  if (starts_at == null) throw badFeed(line, 'the contest has no start time')
  if (duration <= 0) throw badFeed(line, 'the contest does not end after its start')
  if (duration > MAX_CONTEST_MINUTES * MINUTE_MS) throw badFeed(line, 'the contest is longer than 31 days')
  const ends_at = starts_at + duration

  const freezeMs = contest.scoreboard_freeze_duration ?? ends_at - (state?.frozen ?? ends_at)
  if (freezeMs > duration) throw badFeed(line, 'the freeze is longer than the contest')
  const freezes_at = freezeMs > 0 ? ends_at - freezeMs : null
  const wasNeverFrozen = !state || (state.ended != null && state.frozen == null)

  const penalty_minutes = (contest.penalty_time ?? DEFAULT_PENALTY_MS) / MINUTE_MS
  if (!Number.isInteger(penalty_minutes) || penalty_minutes < 0 || penalty_minutes > MAX_PENALTY_MINUTES) {
    throw badFeed(line, `the penalty must be whole minutes, from 0 to ${MAX_PENALTY_MINUTES}`)
  }
  const medals = (metal: string): number => objects.awards.get(`${metal}-medal`)?.team_ids ?? 0

  return newContestRow(maker, {
    ...{ title: contest.formal_name ?? contest.name ?? contest.id, external_id: contest.id },
    rules: contest.scoreboard_type === 'score' ? 'ioi' : 'icpc',
    ioi_scoring: contest.adds_best_subtasks ? 'best_subtask' : 'best_submission',
    ...{ starts_at, ends_at, freezes_at, penalty_minutes, free_verdicts: JSON.stringify(freeVerdicts) },
    thawed_at: freezes_at === null ? null : (state?.thawed ?? (wasNeverFrozen ? ends_at : null)),
    finalized_at: state?.finalized ?? null,
    ...{ gold_medals: medals('gold'), silver_medals: medals('silver'), bronze_medals: medals('bronze') },
  })
}

export function colorOf(rgb: string | null | undefined): string | null {
  const digits = /^#?([0-9a-f]{3}|[0-9a-f]{6})$/i.exec(rgb ?? '')?.[1]?.toLowerCase()
  return digits ? `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}` : null
}

/** A score may pass its problem's stated maximum, and a run's share may not, so the weight covers the best one. */
function bestScores({ objects }: Feed): Map<string | undefined, number> {
  const best = new Map<string | undefined, number>()
  for (const { submission_id, score } of objects.judgements.values()) {
    if (!score) continue
    const problemId = objects.submissions.get(submission_id)?.problem_id
    best.set(problemId, Math.max(score, best.get(problemId) ?? 0))
  }
  return best
}

export function planProblems({ newId }: Maker, feed: Feed, contest: ContestRow): ContestProblemRow[] {
  const problems = [...feed.objects.problems.values()]
  const excess = problems[MAX_CONTEST_PROBLEMS]
  if (excess) throw badFeed(excess.line, `a contest may have at most ${MAX_CONTEST_PROBLEMS} problems`)
  const best = contest.rules === 'ioi' ? bestScores(feed) : undefined
  const maxWeight = best ? MAX_IOI_WEIGHT : MAX_ICPC_WEIGHT
  const labels = new Set<string>()
  return problems
    .toSorted((a, b) => (a.ordinal ?? 0) - (b.ordinal ?? 0))
    .map(({ id, line, name, rgb, max_score, ...problem }, position) => {
      const label = problem.label ?? id
      if (labels.has(label)) throw badFeed(line, `two problems have the label ${label}`)
      labels.add(label)
      const weight = best
        ? Math.ceil(Math.max(max_score || DEFAULT_MAX_SCORE, best.get(id) ?? 0))
        : (problem.weight ?? 1)
      if (weight > maxWeight) throw badFeed(line, `problem ${label} is worth more than ${maxWeight}`)
      const place = { id: newId(), contest_id: contest.id, problem_id: null, external_id: id, position }
      return { ...place, label, title: name ?? label, color: colorOf(rgb), weight }
    })
}
