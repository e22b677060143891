import type { Sql } from '../../../../platform/db/database.ts'
import type { GroupResult } from '../../grading/index.ts'
import type { ScoreGroup } from '../../grading/task.ts'
import { loadOutline, loadTask } from '../../problems/store.ts'
import type { JudgeTables } from '../../tables.ts'
import type { ContestRunRow } from './tables.ts'

export type RunResult = Pick<ContestRunRow, 'verdict' | 'share' | 'subtask_shares' | 'is_overridden'>

/** The `backend` of a judging whose verdict a person gave. Its score is out of the problem's maximum, or else of 100. */
export const JURY_BACKEND = 'jury'

/** What the tests that are in no subtask gave. No group has this name. */
const LOOSE_TESTS = ''
const SHARE_DECIMALS = 12

function isAdditive({ aggregate, zeroOnFailure }: ScoreGroup): boolean {
  return (aggregate === 'sum' || aggregate === 'avg') && !zeroOnFailure
}

/** The groups whose scores add up to this one's, each with the factor by which it counts. */
function subtasksOf(group: ScoreGroup, factor: number): [name: string, factor: number][] {
  const counted = group.members.filter((member) => !('members' in member && member.isIgnored))
  const each = group.aggregate === 'avg' ? factor / counted.length : factor
  return counted.flatMap((member): [string, number][] => {
    if (!('members' in member)) return []
    const isFolder = isAdditive(member) && member.members.every((inner) => 'members' in inner)
    return isFolder ? subtasksOf(member, each) : [[member.name, each]]
  })
}

/** They add up to the submission's share. Undefined where its score is no sum of subtasks. */
export function subtaskShares(
  root: ScoreGroup,
  score: number,
  groups: Pick<GroupResult, 'name' | 'score'>[],
): Record<string, number> | undefined {
  const { maxScore } = root
  const subtasks = isAdditive(root) ? subtasksOf(root, 1) : []
  if (!maxScore || subtasks.length === 0 || groups.length === 0) return undefined
  const scores = new Map(groups.map((group) => [group.name, group.score]))
  const points = subtasks.map(([name, factor]): [string, number] => [name, (scores.get(name) ?? 0) * factor])
  if (root.members.some((member) => 'test' in member)) {
    points.push([LOOSE_TESTS, points.reduce((rest, [, given]) => rest - given, score)])
  }
  return Object.fromEntries(points.map(([name, given]) => [name, shareOf(given, maxScore)]))
}

function shareOf(score: number, maxScore: number): number {
  return Number(Math.min(Math.max(score / maxScore, 0), 1).toFixed(SHARE_DECIMALS))
}

/** What a run has while this judging counts. A problem whose score has no bound gives all for AC, and else nothing. */
export async function runResultOf(db: Sql<JudgeTables>, judgingId: string): Promise<RunResult> {
  const { verdict, score, backend, problem_id, problem_version } = await db
    .selectFrom('judgings')
    .innerJoin('submissions', 'submissions.id', 'judgings.submission_id')
    .select(['judgings.verdict', 'judgings.score', 'backend', 'problem_id', 'problem_version'])
    .where('judgings.id', '=', judgingId)
    .executeTakeFirstOrThrow()
  const isOverridden = backend === JURY_BACKEND
  const result: RunResult = { verdict, share: null, subtask_shares: null, is_overridden: isOverridden ? 1 : 0 }
  if (verdict === null) return result
  const { isScored, maxScore } = await loadOutline(db, problem_id, problem_version)
  if (isOverridden) return { ...result, share: shareOf(score ?? 0, maxScore || 100) }
  if (!isScored || !maxScore) return { ...result, share: verdict === 'AC' ? 1 : 0 }

  const { scoring } = await loadTask(db, problem_id, problem_version)
  const stored = await db.selectFrom('judgings').select('details').where('id', '=', judgingId).executeTakeFirst()
  const shares = scoring && subtaskShares(scoring, score ?? 0, JSON.parse(stored?.details ?? '{}').groups ?? [])
  return { ...result, share: shareOf(score ?? 0, maxScore), subtask_shares: shares ? JSON.stringify(shares) : null }
}
