import type { Person } from '../../../contracts/accounts.ts'
import { type Page, toTime } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { ProblemName } from '../../../contracts/judge/problems.ts'
import type { Rejudge, RejudgedQuery, RejudgedSubmission, RejudgeQuery } from '../../../contracts/judge/rejudges.ts'
import type { Sql } from '../../../platform/db/database.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import { hasRole, toPerson, type User } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import { canManage, requireProblem } from '../problems/access.ts'
import { toProblemName } from '../problems/problems.ts'
import { findProblem } from '../problems/store.ts'
import { loadProblems } from '../submissions/lists.ts'
import type { JudgeTables } from '../tables.ts'
import { isAllJudged, progressOf } from './outcomes.ts'
import {
  deletePendingJudgings,
  findRejudge,
  holdRejudge,
  selectItems,
  selectRejudges,
  selectTallies,
  updateRejudge,
} from './store.ts'
import type { RejudgeRow } from './tables.ts'

interface Names {
  problem(id: string | null): ProblemName | null
  person(id: string | null): Person | null
}

async function loadNames(judge: JudgeContext, rows: Partial<RejudgeRow>[]): Promise<Names> {
  const problems = await loadProblems(
    judge,
    rows.flatMap((row) => row.problem_id ?? []),
  )
  const people = await judge.directory.load(rows.flatMap((row) => [row.author_id ?? [], row.started_by ?? []].flat()))
  return {
    problem(id) {
      const problem = problems.get(id ?? '')
      return problem ? toProblemName(problem) : null
    },
    person(id) {
      const user = people.get(id ?? '')
      return user ? toPerson(user) : null
    },
  }
}

export async function presenterFor(judge: JudgeContext, rows: RejudgeRow[]): Promise<(row: RejudgeRow) => Rejudge> {
  const names = await loadNames(judge, rows)
  const allTallies = await selectTallies(
    judge.db.primary,
    rows.map(({ id }) => id),
  )
  return (row) => {
    const { id, submission_id, verdict, language, total_count } = row
    const tallies = allTallies.filter(({ rejudge_id }) => rejudge_id === id)
    return {
      ...{ id, submission_id, verdict, language, total_count },
      status: row.cancelled_at !== null ? 'cancelled' : isAllJudged(row, tallies) ? 'done' : 'running',
      problem: names.problem(row.problem_id),
      author: names.person(row.author_id),
      ...progressOf(tallies),
      started_by: names.person(row.started_by),
      created_at: toTime(row.created_at),
    }
  }
}

async function requireRejudge({ db }: JudgeContext, viewer: User, id: string): Promise<RejudgeRow> {
  const row = await findRejudge(db.primary, id)
  const problem = row?.problem_id && (await findProblem(db.primary, 'id', row.problem_id))
  if (row?.assignment_id) throw new Refusal('rejudge_not_found')
  if (!row || !(problem ? canManage(viewer, problem) : hasRole(viewer, 'admin'))) throw new Refusal('rejudge_not_found')
  return row
}

export async function showRejudge(judge: JudgeContext, viewer: User, id: string): Promise<Rejudge> {
  const row = await requireRejudge(judge, viewer, id)
  return (await presenterFor(judge, [row]))(row)
}

/** For setters and admins. */
export async function listRejudges(
  judge: JudgeContext,
  viewer: User,
  { problem_id, cursor, limit }: RejudgeQuery,
): Promise<Page<Rejudge>> {
  const rows = await selectRejudges(judge.db.primary, {
    problemId: problem_id && (await requireProblem(judge, viewer, problem_id)).id,
    ownerId: hasRole(viewer, 'admin') ? undefined : viewer.id,
    assignmentId: null,
    before: idCursor(cursor),
    limit: limit + 1,
  })
  return toPage(rows, limit, (row) => row.id, await presenterFor(judge, rows))
}

export async function listRejudged(
  judge: JudgeContext,
  viewer: User,
  id: string,
  { outcome, cursor, limit }: RejudgedQuery,
): Promise<Page<RejudgedSubmission>> {
  await requireRejudge(judge, viewer, id)
  const rows = await selectItems(judge.db.primary, id, { outcome, after: idCursor(cursor), limit: limit + 1 })
  const names = await loadNames(judge, rows)
  return toPage(
    rows,
    limit,
    (row) => row.submission_id,
    (row) => ({
      ...row,
      id: row.submission_id,
      problem: names.problem(row.problem_id),
      author: names.person(row.author_id),
    }),
  )
}

/** The problem, or `*` for a rejudge of any, and how many submissions. */
export async function auditSubject(
  db: Sql<JudgeTables>,
  problemId: string | null | undefined,
  count: number,
): Promise<string> {
  const problem = problemId ? await findProblem(db, 'id', problemId) : undefined
  return `${problem?.title ?? '*'} (${count})`
}

/** Verdicts that have arrived stay, and no more arrive. A rejudge that has ended is left as it is. */
export async function stopRejudge(judge: JudgeContext, user: User, id: string): Promise<void> {
  await judge.db.transaction(async (tx) => {
    const row = await holdRejudge(tx, id)
    const dropped = await deletePendingJudgings(tx, id)
    if (!row || (dropped === 0 && row.after_id === null)) return
    await updateRejudge(tx, id, { cancelled_at: judge.clock.now() })
    if (row.cancelled_at !== null) return
    await judge.audit.record(tx, user, 'judge.rejudge-cancel', await auditSubject(tx, row.problem_id, row.total_count))
  })
  judge.log.info({ user_id: user.id, rejudge_id: id }, 'rejudge cancelled')
}

export async function cancelRejudge(judge: JudgeContext, user: User, id: string): Promise<Rejudge> {
  await requireRejudge(judge, user, id)
  await stopRejudge(judge, user, id)
  return showRejudge(judge, user, id)
}
