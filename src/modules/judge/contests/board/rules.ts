import type { BoardView } from '../../../../contracts/judge/contests/scoreboard.ts'
import type { ScoredRun, ScoringRules } from '../../scoring/index.ts'
import type { ContestRunRow } from '../competing/tables.ts'
import type { ContestProblemRow, ContestRow } from '../setup/tables.ts'

export type RunFacts = Pick<
  ContestRunRow,
  'id' | 'contest_problem_id' | 'submitted_at' | 'verdict' | 'share' | 'subtask_shares'
>

export function rulesOf(
  contest: ContestRow,
  problems: readonly Pick<ContestProblemRow, 'id' | 'weight'>[],
  view: BoardView,
): ScoringRules {
  return {
    kind: contest.rules,
    ioiScoring: contest.ioi_scoring,
    startsAtMs: contest.starts_at,
    endsAtMs: contest.ends_at,
    frozenFromMs: view === 'public' && contest.thawed_at === null ? contest.freezes_at : null,
    penaltyMinutes: contest.penalty_minutes,
    freeVerdicts: JSON.parse(contest.free_verdicts),
    problems: problems.map(({ id, weight }) => ({ id, weight })),
  }
}

export function toScoredRun(run: RunFacts): ScoredRun {
  return {
    id: run.id,
    problemId: run.contest_problem_id,
    submittedAtMs: run.submitted_at,
    verdict: run.verdict,
    share: run.share,
    subtaskShares: run.subtask_shares === null ? null : JSON.parse(run.subtask_shares),
  }
}
