import { Refusal } from '../../../../contracts/errors.ts'
import type { CourseChange, NewCourse } from '../../../../contracts/judge/courses/setup.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import type { User } from '../../../accounts/index.ts'
import { checkMarkdown } from '../../contests/setup/description.ts'
import { checkLanguages } from '../../contests/setup/settings.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { type CourseAccess, confinementToExam, requireUnarchived } from '../access.ts'
import { endExams } from '../exams/hooks.ts'
import { selectExamIds } from '../exams/store.ts'
import { insertMembers } from '../members/store.ts'
import { newCourseRow, newMemberRow } from '../new-rows.ts'
import { holdCourse } from '../store.ts'
import { deleteCourseRow, hasWork, insertCourseIfFree, updateCourse } from './store.ts'
import type { CourseRow } from './tables.ts'

/** Checks what was given, and gives its columns. */
async function toColumns(judge: JudgeContext, given: CourseChange, before?: CourseRow): Promise<Partial<CourseRow>> {
  const { languages, shows_ranking, ...texts } = given
  if (languages) await checkLanguages(judge, languages, JSON.parse(before?.languages ?? '[]'))
  await checkMarkdown(judge, 'description', given.description ?? '')
  const columns = {
    ...texts,
    languages: languages && JSON.stringify([...new Set(languages)]),
    shows_ranking: shows_ranking === undefined ? undefined : Number(shows_ranking),
  }
  return Object.fromEntries(Object.entries(columns).filter(([, value]) => value !== undefined))
}

/** Gives its id. */
export async function createCourse(judge: JudgeContext, teacher: User, given: NewCourse): Promise<string> {
  const course = newCourseRow(judge, { ...(await toColumns(judge, given)), title: given.title })
  await judge.db.transaction(async (tx) => {
    await insertCourseIfFree(tx, course)
    await insertMembers(tx, [newMemberRow(judge, teacher, { course_id: course.id, role: 'teacher' })])
    await judge.audit.record(tx, teacher, 'judge.course-create', course.title)
  })
  return course.id
}

export async function changeCourse(
  judge: JudgeContext,
  { course, viewer }: CourseAccess,
  given: CourseChange,
): Promise<void> {
  const columns = await toColumns(judge, given, course)
  await judge.db.transaction(async (tx) => {
    const held = await requireUnarchived(tx, course.id)
    const changed = (Object.keys(columns) as (keyof CourseRow)[]).filter((name) => columns[name] !== held[name])
    if (changed.length === 0) return
    await updateCourse(tx, course.id, columns)
    await judge.audit.record(tx, viewer, 'judge.course-change', held.title, changed.join(', '))
    await judge.courseTopics.members.publishOnCommit(tx, course.id, { kind: 'course' })
  })
}

async function requireHeld(tx: Tx<JudgeTables>, id: string): Promise<CourseRow> {
  const course = await holdCourse(tx, id)
  if (!course) throw new Refusal('course_not_found')
  return course
}

async function requireNobodySitting(judge: JudgeContext, tx: Tx<JudgeTables>, courseId: string): Promise<void> {
  for (const id of await selectExamIds(tx, courseId)) {
    const ends = await judge.timedConfinements.readEnds(confinementToExam(id), tx)
    if ([...ends.values()].some((endMs) => endMs > judge.clock.now())) throw new Refusal('course_exam_running')
  }
}

/** Archiving also closes joining, which restoring does not reopen. */
export function setArchived(
  judge: JudgeContext,
  { course, viewer, nowMs }: CourseAccess,
  isArchived: boolean,
): Promise<void> {
  return judge.db.transaction(async (tx) => {
    const { id, title, archived_at } = await requireHeld(tx, course.id)
    if (isArchived === (archived_at !== null)) return
    if (isArchived) await requireNobodySitting(judge, tx, id)
    await updateCourse(tx, id, { archived_at: isArchived ? nowMs : null, join_code: null })
    await judge.audit.record(tx, viewer, isArchived ? 'judge.course-archive' : 'judge.course-restore', title)
    await judge.courseTopics.members.publishOnCommit(tx, id, { kind: 'course' })
  })
}

/** The accounts that its rosters made stay. */
export function deleteCourse(judge: JudgeContext, { course, viewer }: CourseAccess): Promise<void> {
  return judge.db.transaction(async (tx) => {
    const { id, title } = await requireHeld(tx, course.id)
    if (await hasWork(tx, id)) throw new Refusal('course_has_work')
    await requireNobodySitting(judge, tx, id)
    await endExams(judge, tx, id)
    await deleteCourseRow(tx, id)
    await judge.audit.record(tx, viewer, 'judge.course-delete', title)
  })
}
