import { setImmediate as nextTurn } from 'node:timers/promises'
import type { ClicsObject } from '../../../../../contracts/judge/contests/clics-api.ts'
import { readAwards as readGivenAwards } from '../../ceremony/awards.ts'
import { selectContestProblems } from '../../store.ts'
import { type Clics, clicsId, type View } from '../view.ts'
import { SLICE_ROWS, selectGroups, selectNames } from './store.ts'

const NAMED = {
  winner: { id: 'winner', citation: 'Contest winner' },
  gold: { id: 'gold-medal', citation: 'Gold medal winner' },
  silver: { id: 'silver-medal', citation: 'Silver medal winner' },
  bronze: { id: 'bronze-medal', citation: 'Bronze medal winner' },
}

/** What can change the awards. Empty while the view has none: they come once the results are final and in sight. */
export function awardsBasis({ contest, heldFromMs, seesProblems }: View): number[] {
  const { finalized_at, board_epoch, gold_medals, silver_medals, bronze_medals } = contest
  if (finalized_at === null || heldFromMs !== null || !seesProblems) return []
  return [finalized_at, board_epoch, gold_medals, silver_medals, bronze_medals]
}

export async function readAwards(clics: Clics, view: View): Promise<ClicsObject<'awards'>[]> {
  if (awardsBasis(view).length === 0) return []
  const db = clics.db.primary
  const { contest } = view
  const given = await readGivenAwards(clics, contest, view.isJury ? 'jury' : 'public')
  const problems = await selectContestProblems(db, contest.id)
  const groupIds = given.flatMap(({ group_id }) => group_id ?? [])
  const groups = groupIds.length > 0 ? await selectGroups(db, { ids: groupIds }) : []

  const awards: ClicsObject<'awards'>[] = []
  for (const { kind, problem_id, group_id, winners } of given) {
    const team_ids: string[] = []
    for (let from = 0; from < winners.length; from += SLICE_ROWS, await nextTurn()) {
      const ids = winners.slice(from, from + SLICE_ROWS).map(({ id }) => id)
      const names = await selectNames(db, 'contest_entrants', ids)
      team_ids.push(...ids.flatMap((id) => names.get(id) ?? []))
    }
    const problem = problems.find(({ id }) => id === problem_id)
    const group = groups.find(({ id }) => id === group_id)
    if (problem) {
      awards.push({
        id: `first-to-solve-${clicsId(problem)}`,
        citation: `First to solve problem ${problem.label}`,
        team_ids,
      })
    } else if (group) {
      awards.push({ id: `group-winner-${clicsId(group)}`, citation: `Winner of ${group.name}`, team_ids })
    } else if (kind !== 'first_solve' && kind !== 'group_winner') {
      awards.push({ ...NAMED[kind], team_ids })
    }
  }
  return awards
}
