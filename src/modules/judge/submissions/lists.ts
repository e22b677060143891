import { type Page, toTime } from '../../../contracts/common.ts'
import { Refusal } from '../../../contracts/errors.ts'
import type { Language } from '../../../contracts/judge/abilities.ts'
import type { SubmissionFilter, SubmissionQuery, SubmissionSummary } from '../../../contracts/judge/submissions.ts'
import { idCursor, toPage } from '../../../platform/paging.ts'
import { hasRole, toPerson, type User } from '../../accounts/index.ts'
import { isVerdictOnly, withVerdictOnly } from '../contests/competing/feedback.ts'
import { canSeeOnSite } from '../contests/competing/problem-access.ts'
import { type Placing, selectPlacings } from '../contests/competing/store.ts'
import type { JudgeContext } from '../context.ts'
import { withResultHeld } from '../courses/working/held-results.ts'
import { loadOrigins } from '../courses/working/origins.ts'
import { canManage, isRecalled, requireProblem } from '../problems/access.ts'
import { toProblemName } from '../problems/problems.ts'
import { findProblems } from '../problems/store.ts'
import type { ProblemRow } from '../problems/tables.ts'
import { hasLanguage } from './capacity.ts'
import { findInPlay } from './in-play.ts'
import { type Criteria, type Listing, selectSubmissions } from './list-store.ts'
import type { ListedSubmission } from './store.ts'

/** Verdicts are read without asking after the workers. */
export async function workingLanguagesFor({ capacity }: JudgeContext, rows: ListedSubmission[]): Promise<Language[]> {
  return rows.some(({ status }) => status !== 'done') ? (await capacity()).working : []
}

export function progressOf(
  { status, language }: ListedSubmission,
  working: Language[],
): Pick<SubmissionSummary, 'status' | 'is_waiting_for_worker'> {
  const isWaiting = status !== 'done' && !hasLanguage(working, language)
  // A worker that died has left the status that it had reached.
  return { status: isWaiting ? 'queued' : status, is_waiting_for_worker: isWaiting }
}

export function toSummary(
  viewer: User,
  row: ListedSubmission,
  problem: ProblemRow | undefined,
  author: User | undefined,
  working: Language[],
  placing: Placing | undefined,
): SubmissionSummary {
  const { id, verdict, score, time_ms, memory_kb, language, problem_id } = row
  return {
    ...{ id, verdict, score, time_ms, memory_kb, language, problem_id },
    ...progressOf(row, working),
    problem: problem && canSeeOnSite(viewer, problem) ? toProblemName(problem) : null,
    contest:
      placing && problem
        ? { ...placing, problem_title: isRecalled(placing, problem) ? placing.placed_title : problem.title }
        : null,
    assignment: null,
    is_result_held: false,
    is_withheld: row.is_withheld === 1,
    author: author ? toPerson(author) : null,
    is_shared: row.is_shared === 1,
    is_being_rejudged: row.awaited_id !== null,
    created_at: toTime(row.created_at),
  }
}

export async function loadProblems({ db }: JudgeContext, ids: string[]): Promise<Map<string, ProblemRow>> {
  return new Map((await findProblems(db.primary, [...new Set(ids)])).map((problem) => [problem.id, problem]))
}

/** With `mustManage`, only for an admin or for a manager of the problem that the filter names. */
export async function resolveFilter(
  judge: JudgeContext,
  viewer: User,
  { problem_id, username, verdict, language }: SubmissionFilter,
  mustManage: boolean,
): Promise<Criteria> {
  const problem = problem_id === undefined ? undefined : await requireProblem(judge, viewer, problem_id)
  if (mustManage && !(problem ? canManage(viewer, problem) : hasRole(viewer, 'admin'))) {
    throw new Refusal(
      'forbidden',
      "Other people's submissions are for admins, and for an owner who names their problem",
    )
  }
  const author = username === undefined ? undefined : await judge.directory.findByName(username)
  if (username !== undefined && !author) throw new Refusal('user_not_found')
  return { problem_id: problem?.id, author_id: author?.id, verdict, language }
}

/** Shared solutions in play are left out before paging, so that no cursor names one. Each round drops a problem or more. */
async function selectListed(
  judge: JudgeContext,
  criteria: Criteria,
  listing: Listing,
  isAdmin: boolean,
): Promise<ListedSubmission[]> {
  const db = isAdmin ? judge.db.fresh : judge.db.primary
  const exceptProblemIds: string[] = []
  for (;;) {
    const rows = await selectSubmissions(db, criteria, { ...listing, exceptProblemIds })
    const inPlay = await findInPlay(judge, criteria.is_shared ? [...new Set(rows.map((row) => row.problem_id))] : [])
    if (inPlay.size === 0) return rows
    exceptProblemIds.push(...inPlay)
  }
}

export async function listSubmissions(
  judge: JudgeContext,
  viewer: User,
  { author, cursor, limit, ...filter }: SubmissionQuery,
): Promise<Page<SubmissionSummary>> {
  const isOwn = author === 'me' && filter.username === undefined
  const criteria = await resolveFilter(judge, viewer, filter, !isOwn && author !== 'sharing')
  if (isOwn) criteria.author_id = viewer.id
  if (author === 'sharing') criteria.is_shared = 1
  const isAdmin = hasRole(viewer, 'admin')
  const listing = { before: idCursor(cursor), limit: limit + 1, hasPrivate: isOwn || isAdmin, knowsHeld: isAdmin }
  // For anyone else, this query also decides what they may see.
  const rows = await selectListed(judge, criteria, listing, isAdmin)
  const problems = await loadProblems(
    judge,
    rows.map((row) => row.problem_id),
  )
  const authors = await judge.directory.load(rows.map((row) => row.author_id))
  const working = await workingLanguagesFor(judge, rows)
  const placings = await selectPlacings(judge.db.primary, rows)
  const originOf = await loadOrigins(judge.db.primary, rows)

  function present(row: ListedSubmission): SubmissionSummary {
    const placing = placings.find(({ id, problem_id }) => id === row.contest_id && problem_id === row.problem_id)
    const known = isAdmin || row.author_id === viewer.id ? placing : undefined
    const summary = toSummary(viewer, row, problems.get(row.problem_id), authors.get(row.author_id), working, known)
    summary.assignment = originOf(row)
    if (row.is_result_held && !isAdmin) return withResultHeld(summary)
    return !isAdmin && isVerdictOnly(row, placing) ? withVerdictOnly(summary) : summary
  }
  return toPage(rows, limit, (row) => row.id, present)
}
