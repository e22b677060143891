import type { Page } from '../../../../contracts/common.ts'
import { Refusal } from '../../../../contracts/errors.ts'
import type { Work, WorkQuery } from '../../../../contracts/judge/courses/working.ts'
import { idCursor, toPage } from '../../../../platform/paging.ts'
import type { JudgeContext } from '../../context.ts'
import { withLabel } from '../../problems/placing.ts'
import { type Criteria, selectSubmissions } from '../../submissions/list-store.ts'
import { loadProblems, toSummary, workingLanguagesFor } from '../../submissions/lists.ts'
import type { ListedSubmission } from '../../submissions/store.ts'
import { type AssignmentAccess, holdsRole } from '../access.ts'
import { selectAssignmentProblems } from '../store.ts'
import { withResultHeld } from './held-results.ts'
import { loadOrigins } from './origins.ts'
import { selectMemberNames, selectTryIds } from './store.ts'
import { readTerms } from './terms.ts'

/** Undefined when nothing can match. A student gets only their own, and cannot tell which labels or names exist. */
export async function criteriaOf(
  { db, directory }: JudgeContext,
  access: AssignmentAccess,
  { label, username, verdict }: Pick<WorkQuery, 'label' | 'username' | 'verdict'>,
): Promise<Criteria | undefined> {
  const { assignment, viewer } = access
  const isStaff = holdsRole(access, 'assistant')
  const named = username === undefined ? undefined : await directory.findByName(username)
  if (!isStaff && username !== undefined && named?.id !== viewer.id) {
    throw new Refusal('forbidden', "Only the staff see other people's work")
  }
  const place =
    label === undefined ? undefined : withLabel(await selectAssignmentProblems(db.primary, assignment.id), label)
  if ((label !== undefined && !place) || (username !== undefined && !named)) return undefined
  const author_id = isStaff ? named?.id : viewer.id
  return { assignment_id: assignment.id, author_id, problem_id: place?.problem_id, verdict }
}

export async function listWork(
  judge: JudgeContext,
  access: AssignmentAccess,
  { cursor, limit, ...filter }: WorkQuery,
): Promise<Page<Work>> {
  const { assignment, viewer } = access
  const db = judge.db.primary
  const isStaff = holdsRole(access, 'assistant')
  const listing = { before: idCursor(cursor), limit: limit + 1, hasPrivate: true, knowsHeld: isStaff }
  const criteria = await criteriaOf(judge, access, filter)
  const rows = criteria ? await selectSubmissions(db, criteria, listing) : []
  const column = (name: 'id' | 'author_id' | 'problem_id'): string[] => [...new Set(rows.map((row) => row[name]))]
  const [problems, authors, names, terms, tryIds, originOf, working] = await Promise.all([
    loadProblems(judge, column('problem_id')),
    judge.directory.load(column('author_id')),
    selectMemberNames(db, assignment.course_id, column('author_id')),
    readTerms(db, assignment, column('author_id')),
    selectTryIds(db, column('id')),
    loadOrigins(db, rows),
    workingLanguagesFor(judge, rows),
  ])

  function present(row: ListedSubmission): Work {
    const author = authors.get(row.author_id)
    const is_trial = !tryIds.has(row.id)
    const work = {
      ...toSummary(viewer, row, problems.get(row.problem_id), author, working, undefined),
      assignment: originOf(row),
      author_name: names.get(row.author_id) ?? author?.displayName ?? '',
      is_trial,
      is_late: !is_trial && row.created_at >= (terms.get(row.author_id)?.dueAt ?? assignment.due_at),
    }
    return row.is_result_held && !isStaff ? withResultHeld(work) : work
  }
  return toPage(rows, limit, (row) => row.id, present)
}
