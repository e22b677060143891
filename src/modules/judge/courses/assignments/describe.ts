import { setImmediate as yieldToOthers } from 'node:timers/promises'
import { type Page, type PageQuery, toTime } from '../../../../contracts/common.ts'
import type { Assignment, AssignmentSummary } from '../../../../contracts/judge/courses/assignments.ts'
import type { CourseRole } from '../../../../contracts/judge/courses/courses.ts'
import { badCursor, toPage } from '../../../../platform/paging.ts'
import type { User } from '../../../accounts/index.ts'
import { renderDescription } from '../../contests/setup/description.ts'
import type { JudgeContext } from '../../context.ts'
import { type AssignmentAccess, areResultsOpen, type CourseAccess, holdsRole } from '../access.ts'
import type { CourseRow } from '../setup/tables.ts'
import { areProblemsOpen } from '../working/problem-access.ts'
import { type Tally, tallyTries } from '../working/store.ts'
import { phaseOf, readOwnTerms, type Terms, termsOf } from '../working/terms.ts'
import { selectExtensionsOf } from './extension-store.ts'
import { countProblems, countSubmitters, selectAssignments, selectUnclosed } from './store.ts'
import type { AssignmentRow } from './tables.ts'

const MAX_DUE = 200

interface Reader {
  viewer: User
  role: CourseRole
  nowMs: number
}

interface Entry {
  assignment: AssignmentRow
  course: Pick<CourseRow, 'id' | 'title' | 'archived_at'>
}

type Timed = Entry & { terms: Terms }

async function withTerms({ db }: JudgeContext, reader: Reader, entries: Entry[]): Promise<Timed[]> {
  if (holdsRole(reader, 'assistant')) return entries.map((entry) => ({ ...entry, terms: termsOf(entry.assignment) }))
  const { id } = reader.viewer
  const ids = entries.map(({ assignment }) => assignment.id)
  const extensions = await selectExtensionsOf(db.primary, ids, [id])
  const timed: Timed[] = []
  for (const { assignment, course } of entries) {
    const terms = assignment.is_exam
      ? await readOwnTerms(db.primary, assignment, id)
      : termsOf(assignment, extensions.find(({ assignment_id }) => assignment_id === assignment.id)?.due_at)
    timed.push({ assignment, course, terms })
  }
  return timed
}

function progressOf(assignment: AssignmentRow, tallies: Tally[]): AssignmentSummary['my_progress'] {
  const own = tallies.filter(({ assignment_id }) => assignment_id === assignment.id)
  const count = (some: Tally[]): number => new Set(some.map((tally) => tally.assignment_problem_id)).size
  const solved = own.filter(({ verdict }) => verdict === 'AC')
  return { tried_count: count(own), solved_count: areResultsOpen(assignment) ? count(solved) : null }
}

async function summarise({ db }: JudgeContext, reader: Reader, entries: Timed[]): Promise<AssignmentSummary[]> {
  const ids = entries.map(({ assignment }) => assignment.id)
  const isStaff = holdsRole(reader, 'assistant')
  const counts = await countProblems(db.primary, ids)
  const tallies = isStaff ? [] : await tallyTries(db.primary, ids, reader.viewer.id)
  const summaries: AssignmentSummary[] = []
  for (const { assignment, course, terms } of entries) {
    const { id, title, late_minutes, late_penalty_percent, late_penalty_per } = assignment
    const phase = phaseOf(terms, reader.nowMs)
    summaries.push({
      ...{ id, title, late_minutes, late_penalty_percent, late_penalty_per, phase },
      course: { id: course.id, title: course.title, is_archived: course.archived_at !== null },
      is_published: assignment.is_published === 1,
      is_exam: assignment.is_exam === 1,
      opens_at: toTime(assignment.opens_at),
      due_at: toTime(assignment.due_at),
      are_results_held: !areResultsOpen(assignment),
      my_role: reader.role,
      my_terms: {
        ...{ opens_at: toTime(terms.opensAt), due_at: toTime(terms.dueAt), closes_at: toTime(terms.closesAt) },
        is_extended: terms.isExtended,
      },
      problem_count: isStaff || phase !== 'upcoming' ? (counts.get(id) ?? 0) : null,
      my_progress: isStaff ? null : progressOf(assignment, tallies),
      submitter_count: isStaff ? await countSubmitters(db.primary, assignment) : null,
    })
    if (isStaff) await yieldToOthers()
  }
  return summaries
}

export async function describeAssignment(judge: JudgeContext, access: AssignmentAccess): Promise<Assignment> {
  const { assignment, course } = access
  const [summary] = await summarise(judge, access, await withTerms(judge, access, [access]))
  return {
    ...(summary as AssignmentSummary),
    description: assignment.description,
    description_html: await renderDescription(judge, assignment.description),
    gives_partial_credit: assignment.gives_partial_credit === 1,
    holds_results: assignment.holds_results === 1,
    languages: JSON.parse(assignment.languages ?? 'null'),
    allowed_languages: JSON.parse(assignment.languages ?? course.languages ?? 'null'),
    are_problems_open: areProblemsOpen(access),
    server_time: toTime(judge.clock.now()),
  }
}

/** By the reader's own deadlines, which no index knows. */
async function pageByDeadline(
  judge: JudgeContext,
  reader: Reader,
  entries: Timed[],
  { cursor = '', limit }: PageQuery,
): Promise<Page<AssignmentSummary>> {
  if (!/^(\d{15}\.\S+)?$/.test(cursor)) throw badCursor()
  const keyOf = ({ terms, assignment }: Timed): string => `${String(terms.dueAt).padStart(15, '0')}.${assignment.id}`
  const rest = entries.filter((entry) => keyOf(entry) > cursor).sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1))
  const page = toPage(rest, limit, keyOf, (entry) => entry)
  return { ...page, items: await summarise(judge, reader, page.items) }
}

export async function listAssignments(
  judge: JudgeContext,
  access: CourseAccess,
  query: PageQuery,
): Promise<Page<AssignmentSummary>> {
  const { course } = access
  const rows = await selectAssignments(judge.db.primary, course.id, holdsRole(access, 'assistant'))
  const entries = rows.map((assignment) => ({ assignment, course }))
  return pageByDeadline(judge, access, await withTerms(judge, access, entries), query)
}

/** What is open or to come in the courses where the viewer is a student. */
export async function listDue(judge: JudgeContext, viewer: User, query: PageQuery): Promise<Page<AssignmentSummary>> {
  const reader: Reader = { viewer, role: 'student', nowMs: judge.clock.now() }
  const rows = await selectUnclosed(judge.db.primary, viewer.id, reader.nowMs, MAX_DUE)
  const entries = rows.map((row) => ({
    assignment: row,
    course: { id: row.course_id, title: row.course_title, archived_at: null },
  }))
  const due = (await withTerms(judge, reader, entries)).filter(({ terms }) => phaseOf(terms, reader.nowMs) !== 'closed')
  return pageByDeadline(judge, reader, due, query)
}
