import type { Scoreboard, ScoreboardQuery } from '../../../../contracts/judge/contests/scoreboard.ts'
import { Outage } from '../../../../platform/outage.ts'
import { badCursor } from '../../../../platform/paging.ts'
import { createMemorySortedSets } from '../../../../platform/sorted-sets/memory-sorted-sets.ts'
import type { JudgeContext } from '../../context.ts'
import type { ContestAccess } from '../access.ts'
import { isFrozenAt } from '../phases.ts'
import { findContest, selectContestProblems } from '../store.ts'
import { EVERYONE } from './entrant-store.ts'
import { followChanges, ladderOf } from './ladders.ts'
import { createPageReader, type ReadPage } from './pages.ts'
import { rulesOf } from './rules.ts'
import { requireSubject } from './subject.ts'

export type ReadScoreboard = (access: ContestAccess, query: ScoreboardQuery) => Promise<Scoreboard>

export function createScoreboardReader(judge: JudgeContext): ReadScoreboard {
  const readPage = createPageReader(judge, judge.sortedSets)
  /** Any set catches up from the database, so one in this process serves as well while the shared ones are away. */
  let readSpare: ReadPage | undefined

  return async (access, query) => {
    const { contest, entrant, nowMs } = access
    const { cursor, limit, q, view } = query
    if (cursor && !/^\d{1,9}$/.test(cursor)) throw badCursor()
    const offset = Number(cursor ?? 0)
    const { rules, scope, problems, groups } = await requireSubject(judge, access, query)
    const request = { contest, rules, scope, q, offset, limit }
    const { total, items, me } = await readPage(request, entrant).catch((error) => {
      if (!(error instanceof Outage)) throw error
      readSpare ??= createPageReader(judge, createMemorySortedSets(judge.clock))
      return readSpare(request, entrant)
    })
    return {
      items,
      next_cursor: offset + limit < total ? String(offset + limit) : null,
      total_count: total,
      me,
      is_frozen: view === 'public' && isFrozenAt(contest, nowMs),
      problems,
      groups,
    }
  }
}

/** Applies the latest changes to the whole contest's sets. A group's catch up when they are read. */
export async function followContest(judge: JudgeContext, contestId: string): Promise<void> {
  const contest = await findContest(judge.db.primary, contestId)
  if (!contest) return
  const problems = await selectContestProblems(judge.db.primary, contestId)
  for (const view of ['public', 'jury'] as const) {
    for (const isOfficialOnly of [false, true]) {
      const ladder = ladderOf(contest, rulesOf(contest, problems, view), EVERYONE, isOfficialOnly)
      await followChanges(judge, judge.sortedSets, ladder)
    }
  }
}
