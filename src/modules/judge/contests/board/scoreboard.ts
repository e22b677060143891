import type { Scoreboard, ScoreboardQuery } from '../../../../contracts/judge/contests/scoreboard.ts'
import { cursorAfter, offsetCursor } from '../../../../platform/paging.ts'
import type { JudgeContext } from '../../context.ts'
import { withSpareSets } from '../../ladders.ts'
import type { ContestAccess } from '../access.ts'
import { isFrozenAt } from '../phases.ts'
import { findContest, selectContestProblems } from '../store.ts'
import { EVERYONE } from './entrant-store.ts'
import { createLadders, ladderOf } from './ladders.ts'
import { createPageReader } from './pages.ts'
import { createUsernameReader } from './profiles.ts'
import { rulesOf } from './rules.ts'
import { requireSubject } from './subject.ts'

export type ReadScoreboard = (access: ContestAccess, query: ScoreboardQuery) => Promise<Scoreboard>

export function createScoreboardReader(judge: JudgeContext): ReadScoreboard {
  const readPage = withSpareSets(judge, (sets) => createPageReader(judge, sets))
  const readUsernames = createUsernameReader(judge)

  return async (access, query) => {
    const { contest, entrant, viewer, nowMs } = access
    const { cursor, limit, q, view } = query
    const offset = offsetCursor(cursor)
    const { rules, scope, problems, groups } = await requireSubject(judge, access, query)
    const request = { contest, rules, scope, q, offset, limit }
    const { total, items, me } = await readPage(request, entrant)
    return {
      items,
      next_cursor: cursorAfter(offset, limit, total),
      total_count: total,
      me,
      usernames: viewer && !viewer.confinement ? await readUsernames(me ? [...items, me] : items) : {},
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
  const ladders = createLadders(judge, judge.sortedSets)
  for (const view of ['public', 'jury'] as const) {
    for (const isOfficialOnly of [false, true]) {
      const ladder = ladderOf(contest, rulesOf(contest, problems, view), EVERYONE, isOfficialOnly)
      await ladders.follow(ladder)
    }
  }
}
