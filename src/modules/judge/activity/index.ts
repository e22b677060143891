import type { Card, CardRequest } from '../../../contracts/activity.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { User } from '../../accounts/index.ts'
import { requireStaff } from '../contests/access.ts'
import { findContest } from '../contests/store.ts'
import type { JudgeContext } from '../context.ts'
import { describeCards } from './cards.ts'
import { areResultsOpen, isOpenToAll, resultsOpenedAt } from './openness.ts'
import { createResultReader } from './results.ts'
import { findFirstSolve, selectCompetitors } from './store.ts'

/** A problem or a contest, who has done something in it, and when that became known. */
interface Deed {
  id: string
  userIds: string[]
  atMs: number
}

/** What anyone may be told of people's solves and of contests. */
export interface JudgeActivity {
  describe(requests: CardRequest[]): Promise<(Card | undefined)[]>
  requireAnnouncer(user: User, contestId: string): Promise<void>
  /** Undefined unless this submission is its author's first solve of a public problem, in practice. */
  findFirstSolve(submissionId: string): Promise<Deed | undefined>
  /** A slice, by user id, of those who have a result. Undefined unless the results are open to all. */
  listCompetitors(contestId: string, after: string, limit: number): Promise<Deed | undefined>
}

export function createActivity(judge: JudgeContext): JudgeActivity {
  const { db, clock } = judge
  const readResults = createResultReader(judge)
  return {
    describe: (requests) => describeCards(judge, readResults, requests),
    async requireAnnouncer(user, contestId) {
      const { contest } = await requireStaff(judge, user, contestId, 'organiser')
      if (!isOpenToAll(contest)) throw new Refusal('contest_not_open_to_all')
    },
    async findFirstSolve(submissionId) {
      const solve = await findFirstSolve(db.primary, submissionId)
      return solve && { id: solve.problem_id, userIds: [solve.author_id], atMs: solve.created_at }
    },
    async listCompetitors(contestId, after, limit) {
      const contest = await findContest(db.primary, contestId)
      if (!contest || !areResultsOpen(contest, clock.now())) return undefined
      const competitors = await selectCompetitors(db.primary, contestId, { after, limit })
      return { id: contestId, userIds: competitors.map(({ user_id }) => user_id), atMs: resultsOpenedAt(contest) }
    },
  }
}
