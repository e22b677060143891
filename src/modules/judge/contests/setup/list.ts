import type { Page } from '../../../../contracts/common.ts'
import type { ContestSummary } from '../../../../contracts/judge/contests/contests.ts'
import type { ContestQuery } from '../../../../contracts/judge/contests/setup.ts'
import { badCursor, toPage } from '../../../../platform/paging.ts'
import { hasRole, type User } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { ownsContest } from '../access.ts'
import { toContestSummary } from './describe.ts'
import { type ContestFilter, selectContests, selectOwnEntrants, selectOwnRoles } from './store.ts'

function readCursor(cursor: string | undefined): ContestFilter['after'] {
  if (!cursor) return undefined
  const [, time, id] = /^(-?\d{1,15})\.([0-9a-z]+)$/.exec(cursor) ?? []
  if (!id) throw badCursor()
  return { starts_at: Number(time), id }
}

export async function listContests(
  { db, clock }: JudgeContext,
  viewer: User | undefined,
  { cursor, limit, phase, q, mine = false }: ContestQuery,
): Promise<Page<ContestSummary>> {
  const nowMs = clock.now()
  const rows = await selectContests(db.primary, {
    viewer: viewer && { id: viewer.id, seesAll: hasRole(viewer, 'admin'), mayOwn: hasRole(viewer, 'setter') },
    ...{ onlyMine: mine, phase, q, nowMs, after: readCursor(cursor), limit: limit + 1 },
  })
  const ids = rows.map(({ id }) => id)
  const [roles, entrants] =
    viewer && ids.length > 0
      ? await Promise.all([selectOwnRoles(db.primary, viewer.id, ids), selectOwnEntrants(db.primary, viewer.id, ids)])
      : []
  return toPage(
    rows,
    limit,
    (contest) => `${contest.starts_at}.${contest.id}`,
    (contest) => {
      const isOfIt = (row: { contest_id: string }): boolean => row.contest_id === contest.id
      const role = viewer && ownsContest(viewer, contest) ? 'organiser' : roles?.find(isOfIt)?.role
      return toContestSummary({ contest, viewer, role, entrant: entrants?.find(isOfIt), nowMs })
    },
  )
}
