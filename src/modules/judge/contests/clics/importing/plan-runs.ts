import { MAX_IMPORTED_RUNS } from '../../../../../contracts/judge/contests/clics.ts'
import type { Verdict } from '../../../../../contracts/verdicts.ts'
import type { ContestRunRow } from '../../competing/tables.ts'
import type { EntrantRow } from '../../entrants/tables.ts'
import type { ContestProblemRow, ContestRow } from '../../setup/tables.ts'
import { badFeed } from './feed-lines.ts'
import type { FeedObject } from './feed-objects.ts'
import type { Maker } from './plan-contest.ts'
import { inTurns } from './plan-entrants.ts'
import type { Feed } from './read-feed.ts'

type Judgement = FeedObject<'judgements'>
type Result = Pick<ContestRunRow, 'verdict' | 'share' | 'subtask_shares' | 'judged_at'>

const PENDING: Result = { verdict: null, share: null, subtask_shares: null, judged_at: null }

export interface RunSetting {
  contest: ContestRow
  problems: ContestProblemRow[]
  entrants: Map<string, EntrantRow>
  verdicts: Map<string, Verdict>
}

/** For each submission, the last one to start among those that ended and still count. */
async function countingJudgements({ objects }: Feed): Promise<Map<string, Judgement>> {
  const counting = new Map<string, Judgement>()
  for await (const judgement of inTurns(objects.judgements.values())) {
    if (judgement.judgement_type_id == null || (judgement.current ?? judgement.valid) === false) continue
    const rival = counting.get(judgement.submission_id)?.start_time ?? 0
    if ((judgement.start_time ?? rival) >= rival) counting.set(judgement.submission_id, judgement)
  }
  return counting
}

function resultOf({ contest, verdicts }: RunSetting, judgement: Judgement, weight: number, sentAt: number): Result {
  const { judgement_type_id, score, subtask_scores, end_time, line } = judgement
  const verdict = verdicts.get(judgement_type_id ?? '')
  if (!verdict) throw badFeed(line, `the feed has no judgement type ${judgement_type_id}`)
  const isScored = contest.rules === 'ioi'
  const subtasks = Object.entries(subtask_scores ?? {}).map(([name, points]) => [name, Math.min(1, points / weight)])
  return {
    verdict,
    share: isScored && score != null ? score / weight : Number(verdict === 'AC'),
    subtask_shares: isScored && subtasks.length > 0 ? JSON.stringify(Object.fromEntries(subtasks)) : null,
    judged_at: end_time ?? sentAt,
  }
}

/**
 * Leaves out what counted for nothing: runs from outside the contest's time, of no team, or of a team or problem that
 * was deleted. Ids are made in the feed's order, which thereby settles ties of time.
 */
export async function planRuns({ newId }: Maker, feed: Feed, setting: RunSetting): Promise<ContestRunRow[]> {
  const { contest, entrants } = setting
  const problems = new Map(setting.problems.map((problem) => [problem.external_id, problem]))
  const judgements = await countingJudgements(feed)
  const runs: ContestRunRow[] = []
  for await (const submission of inTurns(feed.objects.submissions.values())) {
    const { id, team_id, problem_id, language_id, contest_time, line } = submission
    // Contest time already leaves out the intervals that the jury removed.
    const submitted_at = contest_time == null ? submission.time : contest.starts_at + contest_time
    if (submitted_at == null) throw badFeed(line, `submission ${id} has no time`)
    if (submitted_at < contest.starts_at || submitted_at >= contest.ends_at || team_id == null) continue
    const [entrant, problem] = [entrants.get(team_id), problems.get(problem_id)]
    if (!entrant && !feed.deleted.teams.has(team_id)) throw badFeed(line, `the feed has no team ${team_id}`)
    if (!problem && !feed.deleted.problems.has(problem_id)) throw badFeed(line, `the feed has no problem ${problem_id}`)
    if (!entrant || !problem) continue
    if (runs.length === MAX_IMPORTED_RUNS) throw badFeed(line, `there are more than ${MAX_IMPORTED_RUNS} submissions`)
    const judgement = judgements.get(id)
    runs.push({
      ...{ id: newId(), contest_id: contest.id, entrant_id: entrant.id, contest_problem_id: problem.id },
      ...{ submission_id: null, external_id: id, submitted_at, is_overridden: 0, is_ignored: 0 },
      language: language_id === 'python3' ? 'python' : (language_id ?? 'unknown'),
      ...(judgement ? resultOf(setting, judgement, problem.weight, submitted_at) : PENDING),
    })
  }
  return runs
}
