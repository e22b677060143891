import type { SelectQueryBuilder } from 'kysely'
import type { Sql } from '../../../platform/db/database.ts'
import { matchesAny, prepared } from '../../../platform/db/prepared.ts'
import type { ContestRow } from '../contests/setup/tables.ts'
import { isResultHeld } from '../courses/working/held-results.ts'
import { isOfPublicProblem } from '../submissions/list-store.ts'
import type { SubmissionRow } from '../submissions/tables.ts'
import type { JudgeTables } from '../tables.ts'

type Db = Sql<JudgeTables>

export type Solve = Pick<SubmissionRow, 'author_id' | 'problem_id'>

function publicPracticeAccepts(db: Db): SelectQueryBuilder<JudgeTables, 'submissions', object> {
  return db
    .selectFrom('submissions')
    .where('verdict', '=', 'AC')
    .where('is_withheld', '=', 0)
    .where('contest_id', 'is', null)
    .where('assignment_id', 'is', null)
    .where(isOfPublicProblem)
}

/** A withheld or held accept is not an earlier one, or the absence of a post would give its verdict away. */
export async function findFirstSolve(db: Db, id: string): Promise<(Solve & { created_at: number }) | undefined> {
  const solve = await publicPracticeAccepts(db)
    .select(['author_id', 'problem_id', 'created_at'])
    .where('id', '=', id)
    .executeTakeFirst()
  if (!solve) return undefined
  const { author_id, problem_id } = solve
  const earlier = await db
    .selectFrom('submissions')
    .select('id')
    .where((eb) => eb.and({ author_id, problem_id, verdict: 'AC', is_withheld: 0 }))
    .where('id', '<', id)
    .where((eb) => eb.not(isResultHeld))
    .limit(1)
    .executeTakeFirst()
  return earlier ? undefined : solve
}

const standingSolves = prepared((db: Db, $: { solves: Solve[] }) =>
  publicPracticeAccepts(db)
    .select(['author_id', 'problem_id'])
    .distinct()
    .where(matchesAny(['author_id', 'problem_id'], $.solves)),
)

/** Those that a rejudge has not undone, of problems that are still public. */
export async function selectStandingSolves(db: Db, solves: Solve[]): Promise<Solve[]> {
  return solves.length === 0 ? [] : standingSolves(db, { solves })
}

export async function selectContests(db: Db, ids: string[]): Promise<ContestRow[]> {
  return ids.length === 0 ? [] : db.selectFrom('contests').selectAll().where('id', 'in', ids).execute()
}

export interface Competitor {
  user_id: string
  /** These two are their entrant's. */
  id: string
  name: string
}

/** The members of entrants that are on the scoreboard and have sent something, by user id. */
export function selectCompetitors(
  db: Db,
  contestId: string,
  which: { userIds: string[] } | { after: string; limit: number },
): Promise<Competitor[]> {
  const competitors = db
    .selectFrom('contest_members as member')
    .innerJoin('contest_entrants as entrant', 'entrant.id', 'member.entrant_id')
    .select(['member.user_id', 'entrant.id', 'entrant.name'])
    .where('member.contest_id', '=', contestId)
    .where('entrant.is_hidden', '=', 0)
    .where('entrant.disqualified_at', 'is', null)
    .where(({ exists, selectFrom }) =>
      exists(
        selectFrom('contest_runs as run')
          .select('run.id')
          .whereRef('run.entrant_id', '=', 'entrant.id')
          .where('run.is_ignored', '=', 0),
      ),
    )
    .orderBy('member.user_id')
  return 'userIds' in which
    ? competitors.where('member.user_id', 'in', which.userIds).execute()
    : competitors.where('member.user_id', '>', which.after).limit(which.limit).execute()
}
