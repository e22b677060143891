import { Refusal } from '../../../../contracts/errors.ts'
import type { ContestGroup, ContestProblemName } from '../../../../contracts/judge/contests/contests.ts'
import type { ScoreboardExportQuery } from '../../../../contracts/judge/contests/scoreboard.ts'
import type { JudgeContext } from '../../context.ts'
import { type ScoringRules, tieKeyOf } from '../../scoring/index.ts'
import { type ContestAccess, isStaff } from '../access.ts'
import { phaseOf } from '../phases.ts'
import { selectContestProblems } from '../store.ts'
import { EVERYONE, selectGroups } from './entrant-store.ts'
import { rulesOf } from './rules.ts'

/** Which standings a reader asked for, and may see. */
export interface Subject {
  rules: ScoringRules
  scope: string
  problems: ContestProblemName[]
  groups: ContestGroup[]
}

export async function requireSubject(
  { db }: Pick<JudgeContext, 'db'>,
  access: ContestAccess,
  { view, group_id }: ScoreboardExportQuery,
): Promise<Subject> {
  const { contest, nowMs } = access
  if (view === 'jury' && !isStaff(access, 'judge')) throw new Refusal('forbidden', 'This needs the contest role judge')
  const [placed, groups] = await Promise.all([
    selectContestProblems(db.primary, contest.id),
    selectGroups(db.primary, contest.id),
  ])
  if (group_id && !groups.some(({ id }) => id === group_id)) throw new Refusal('contest_group_not_found')
  // Not even a judge's public view names them early: it may be on a projector.
  const shown = view === 'jury' || phaseOf(contest, nowMs) !== 'upcoming' ? placed : []
  return {
    rules: rulesOf(contest, shown, view),
    scope: group_id ?? EVERYONE,
    problems: shown.map(({ id, label, title, color, weight }) => ({ id, label, title, color, weight })),
    groups: groups
      .map((group) => ({ group, key: tieKeyOf(group) }))
      .sort((a, b) => (a.key < b.key ? -1 : 1))
      .map(({ group }) => group),
  }
}
