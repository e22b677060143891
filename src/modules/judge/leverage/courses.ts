import { MAX_ASSIGNMENT_WEIGHT } from '../../../contracts/judge/courses/assignment-limits.ts'
import { MAX_ASSIGNMENT_PROBLEMS, MAX_CLASSES, MAX_STUDENTS } from '../../../contracts/judge/courses/courses.ts'
import type { Newcomer } from '../../accounts/index.ts'
import type { AssignmentProblemRow, AssignmentRow } from '../courses/assignments/tables.ts'
import { remarkCourse } from '../courses/marks/hooks.ts'
import type { ClassRow, CourseMemberRow } from '../courses/members/tables.ts'
import { newAssignmentRow, newCourseRow, newMemberRow } from '../courses/new-rows.ts'
import type { CourseRow } from '../courses/setup/tables.ts'
import { findCourse } from '../courses/store.ts'
import { labelAt } from '../problems/placing.ts'
import { allowedLanguages } from './codes.ts'
import { carry, idOf, inGroups, type Move, timeOf, walk, within } from './move.ts'
import type { Problems } from './problems.ts'
import type { Row } from './schema.ts'
import { selectCoursePlaces } from './store.ts'
import { FULL_SCORE } from './tasks.ts'
import type { People } from './users.ts'

type Term = Pick<AssignmentRow, 'opens_at' | 'due_at'>

export interface CarriedCourse extends Term {
  id: string
  /** By our problem's id. */
  places: Map<string, Pick<AssignmentProblemRow, 'id' | 'assignment_id'>>
  studentIds: Set<string>
}

/** By Leverage's id. */
export type Courses = Map<number, CarriedCourse>

/** Leverage keeps only a name. A student could have given themselves that one, so only staff are matched. */
function findTeachers(names: string, staff: Newcomer[]): Newcomer[] {
  const found = [names, ...names.split(/[,;/、，；]/)].flatMap((written) => {
    const name = written.trim()
    const named = staff.filter(({ username, details }) => name && [username, details.real_name].includes(name))
    return named.length === 1 ? named : []
  })
  return [...new Set(found)]
}

async function planAssignments(
  { judge, source, tally }: Move,
  row: Row<'course'>,
  course: CourseRow & Term,
  problems: Problems,
  teachers: Newcomer[],
): Promise<{ assignments: AssignmentRow[]; places: AssignmentProblemRow[] }> {
  const listed = (await source.where('course_problem', 'courseId', [row.id])).sort((a, b) => a.problemId - b.problemId)
  const found = listed.flatMap(({ problemId, weight }) => {
    const problem_id = problems.get(problemId)?.id
    if (!problem_id) tally.remark('orphan', `course_problem ${row.id}, ${problemId}`)
    return problem_id ? { problemId, problem_id, weight: within(weight * FULL_SCORE, 1, MAX_ASSIGNMENT_WEIGHT) } : []
  })
  /** Never a hidden one, which the course would lose at once. */
  function isBorrowed(problemId: number): boolean {
    const { isPublic, ownerId } = problems.get(problemId) ?? {}
    return isPublic === true && !teachers.some(({ id }) => id === ownerId)
  }
  const parts = inGroups(found, MAX_ASSIGNMENT_PROBLEMS)
  if (parts.length > 1) tally.remark('course_changed', `${row.name}: its problems fill ${parts.length} assignments`)
  const { id: course_id, opens_at, due_at, created_at } = course
  const assignmentId = (part: number): string => idOf(`assignment ${course_id}`, part, created_at)
  return {
    assignments: parts.map((_, part) =>
      newAssignmentRow(judge, {
        ...{ id: assignmentId(part), course_id, opens_at, due_at, created_at, is_published: 1 },
        title: parts.length > 1 ? `${course.title} (${part + 1})` : course.title,
        gives_partial_credit: row.scoreByPoint ? 1 : 0,
      }),
    ),
    places: parts.flatMap((inPart, part) =>
      inPart.map(({ problemId, ...place }, position) => ({
        ...{ id: idOf(`place ${course_id}`, problemId, created_at), assignment_id: assignmentId(part), ...place },
        ...{ position, label: labelAt(position), is_borrowed: isBorrowed(problemId) ? (1 as const) : (0 as const) },
      })),
    ),
  }
}

async function planMembers(
  move: Move,
  row: Row<'course'>,
  { id: course_id, created_at }: CourseRow,
  people: People,
  teachers: Newcomer[],
): Promise<{ classes: ClassRow[]; members: CourseMemberRow[]; enrolled: number }> {
  const { judge, source, tally } = move
  const note = (text: string): void => tally.remark('course_changed', `${row.name}: ${text}`)
  const member = (person: Newcomer, role: CourseMemberRow['role'], class_id: string | null): CourseMemberRow => {
    const name = person.details.real_name || person.displayName || person.username
    return newMemberRow(judge, person, { course_id, role, class_id, name, joined_at: created_at })
  }
  const members = teachers.map((teacher) => member(teacher, 'teacher', null))
  const classes = new Map<string, ClassRow>()
  let enrolled = 0
  const listed = (await source.where('course_user', 'courseId', [row.id])).sort((a, b) => a.userId - b.userId)
  for (const { userId, courseClass: name, bannedUntil } of listed) {
    const person = people.get(userId)
    if (person) enrolled++
    else tally.remark('orphan', `course_user ${row.id}, ${userId}`)
    if (!person || teachers.includes(person)) continue
    if (name && !classes.has(name) && classes.size < MAX_CLASSES) {
      classes.set(name, { id: idOf(`class ${course_id}`, classes.size, created_at), course_id, name })
    }
    if (name && !classes.has(name)) note(`${person.username} is in no class, since ${MAX_CLASSES} is the most`)
    if ((timeOf(move, bannedUntil) ?? 0) > judge.clock.now()) note(`${person.username} is no longer banned from it`)
    members.push(member(person, 'student', classes.get(name)?.id ?? null))
  }
  return { classes: [...classes.values()], members, enrolled }
}

/** A string says why we can hold no such course. */
async function carryCourse(
  move: Move,
  { row, isNew }: { row: Row<'course'>; isNew: boolean },
  { people, staff, problems }: { people: People; staff: Newcomer[]; problems: Problems },
): Promise<CarriedCourse | string> {
  const { judge, tally } = move
  const [opens_at, due_at] = [timeOf(move, row.startTime), timeOf(move, row.endTime)]
  if (!opens_at || !due_at || due_at <= opens_at) return 'it does not end after its start'
  const created_at = timeOf(move, row.createdAt) ?? opens_at
  const course = newCourseRow(judge, {
    ...{ id: idOf('course', row.id, created_at), title: row.name || `Course ${row.id}`, created_at },
    description: [row.teacher, row.notification].filter((text) => text.trim()).join('\n\n'),
    languages: allowedLanguages(row.enabledLanguageJSON),
    archived_at: row.archived ? Math.min(due_at, judge.clock.now()) : null,
  })
  const teachers = findTeachers(row.teacher, staff)
  const { classes, members, enrolled } = await planMembers(move, row, course, people, teachers)
  if (enrolled > MAX_STUDENTS) return `it has more than ${MAX_STUDENTS} students`
  if (teachers.length === 0) tally.remark('no_teacher', row.teacher ? `${row.name} (${row.teacher})` : row.name)
  const { assignments, places } = await planAssignments(move, row, { ...course, opens_at, due_at }, problems, teachers)

  await carry(move, 'course', isNew ? [row.id] : [], async (tx) => {
    await tx.insertInto('courses').values(course).execute()
    for (const rows of inGroups(classes)) await tx.insertInto('course_classes').values(rows).execute()
    for (const rows of inGroups(members)) await tx.insertInto('course_members').values(rows).execute()
    for (const rows of inGroups(assignments)) await tx.insertInto('assignments').values(rows).execute()
    for (const rows of inGroups(places)) await tx.insertInto('assignment_problems').values(rows).execute()
    await remarkCourse(judge, tx, course.id)
  })
  if (!isNew && !(await findCourse(judge.db.primary, course.id))) return 'it was deleted here'
  tally.carry('course', isNew)
  tally.carry('course_problem', isNew, places.length)
  tally.carry('course_user', isNew, enrolled)
  // Its teacher may have changed it since an earlier run.
  const placed = isNew ? places : await selectCoursePlaces(judge.db.primary, course.id)
  return {
    ...{ id: course.id, opens_at, due_at },
    places: new Map(placed.map((place) => [place.problem_id, place])),
    studentIds: new Set(members.flatMap(({ role, user_id }) => (role === 'student' ? user_id : []))),
  }
}

export async function carryCourses(move: Move, people: People, problems: Problems): Promise<Courses> {
  const staff = [...people.values()].filter(({ role }) => role !== 'user')
  const courses: Courses = new Map()
  for await (const slice of walk(move, 'course', 1)) {
    for (const each of slice) {
      const carried = await carryCourse(move, each, { people, staff, problems })
      if (typeof carried === 'string') move.tally.remark('course_left', `${each.row.name}: ${carried}`)
      else courses.set(each.row.id, carried)
    }
  }
  return courses
}
