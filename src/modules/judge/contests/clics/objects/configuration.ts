import { toTime, toTimeOrNull } from '../../../../../contracts/common.ts'
import type { ClicsContest, ClicsObject, ClicsState } from '../../../../../contracts/judge/contests/clics-api.ts'
import { VERDICTS, type Verdict } from '../../../../../contracts/verdicts.ts'
import type { TaskOutline } from '../../../problems/stored-task.ts'
import type { ContestRow } from '../../setup/tables.ts'
import { selectContestProblems } from '../../store.ts'
import { toRelativeTime } from '../times.ts'
import { type Clics, clicsId, type View } from '../view.ts'
import { selectOutlines, selectUsedLanguages } from './store.ts'

const VERDICT_NAMES: Record<Verdict, string> = {
  AC: 'Accepted',
  WA: 'Wrong Answer',
  TLE: 'Time Limit Exceeded',
  MLE: 'Memory Limit Exceeded',
  OLE: 'Output Limit Exceeded',
  RE: 'Run-Time Error',
  CE: 'Compile Error',
  PE: 'Presentation Error',
  JE: 'Judging Error',
}

export function judgementTypeId(verdict: Verdict): string {
  return verdict === 'RE' ? 'RTE' : verdict
}

export function languageId(language: string): string {
  return language === 'python' ? 'python3' : language
}

export function toContest({ id, title, starts_at, ends_at, freezes_at, ...contest }: ContestRow): ClicsContest {
  return {
    ...{ id, name: title, formal_name: title, start_time: toTime(starts_at) },
    duration: toRelativeTime(ends_at - starts_at),
    scoreboard_freeze_duration: freezes_at === null ? null : toRelativeTime(ends_at - freezes_at),
    ...(contest.rules === 'icpc'
      ? { scoreboard_type: 'pass-fail', penalty_time: contest.penalty_minutes }
      : { scoreboard_type: 'score', ...(contest.ioi_scoring === 'best_subtask' && { adds_best_subtasks: true }) }),
  }
}

export function toState({ contest, access }: View): ClicsState {
  const { starts_at, freezes_at, ends_at, thawed_at, finalized_at } = contest
  const once = (ms: number | null): string | null => (ms !== null && ms <= access.nowMs ? toTime(ms) : null)
  const isOver = finalized_at !== null && (freezes_at === null || thawed_at !== null)
  return {
    ...{ started: once(starts_at), frozen: once(freezes_at), ended: once(ends_at) },
    ...{ thawed: freezes_at === null ? null : toTimeOrNull(thawed_at), finalized: toTimeOrNull(finalized_at) },
    // The standard wants it strictly after both.
    end_of_updates: isOver ? toTime(Math.max(finalized_at, thawed_at ?? 0) + 1) : null,
  }
}

export function toJudgementTypes({ free_verdicts }: ContestRow): ClicsObject<'judgement-types'>[] {
  const free: Verdict[] = ['AC', 'JE', ...JSON.parse(free_verdicts)]
  return VERDICTS.map((verdict) => ({
    ...{ id: judgementTypeId(verdict), name: VERDICT_NAMES[verdict] },
    ...{ penalty: !free.includes(verdict), solved: verdict === 'AC' },
  }))
}

/** Those that are allowed now, and any other that a run is written in. */
export async function readLanguages({ db, languages }: Clics, { contest }: View): Promise<ClicsObject<'languages'>[]> {
  const offered = contest.import_key === null ? languages.offered.map(({ id }) => id) : []
  const allowed: string[] = contest.languages === null ? offered : JSON.parse(contest.languages)
  return [...new Set([...allowed, ...(await selectUsedLanguages(db.primary, contest.id))])].toSorted().map((id) => {
    const { name = id, extensions = [] } = languages.known.find((language) => language.id === id) ?? {}
    return {
      id: languageId(id),
      name,
      entry_point_required: false,
      extensions: extensions.map((each) => each.slice(1)),
    }
  })
}

export async function readProblems({ db }: Clics, { contest, seesProblems }: View): Promise<ClicsObject<'problems'>[]> {
  if (!seesProblems) return []
  const outlines = await selectOutlines(db.primary, contest.id)
  return (await selectContestProblems(db.primary, contest.id)).map((problem, ordinal) => {
    const { label, title, color, weight } = problem
    const stored = outlines.find(({ id }) => id === problem.id)
    const outline: TaskOutline | undefined = stored && JSON.parse(stored.outline)
    return {
      ...{ id: clicsId(problem), label, name: title, ordinal, ...(color && { rgb: color }) },
      ...(outline && { time_limit: outline.limits.timeLimitMs / 1000 }),
      test_data_count: outline?.testCount ?? 0,
      ...(contest.rules === 'ioi' ? { max_score: weight } : weight !== 1 && { weight }),
    }
  })
}
