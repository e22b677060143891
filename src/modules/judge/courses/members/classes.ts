import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import { type CountedClass, type CourseClass, MAX_CLASSES } from '../../../../contracts/judge/courses/courses.ts'
import type { Sql, Tx } from '../../../../platform/db/database.ts'
import type { JudgeContext } from '../../context.ts'
import { nameKey } from '../../rosters/check-rows.ts'
import type { JudgeTables } from '../../tables.ts'
import { type CourseAccess, requireUnarchived } from '../access.ts'
import { remarkCourse } from '../marks/hooks.ts'
import { countByClass, deleteClassRow, insertClasses, selectClasses, updateClass } from './class-store.ts'
import type { ClassRow } from './tables.ts'

export async function listClasses({ db }: JudgeContext, { course }: CourseAccess): Promise<CountedClass[]> {
  const [classes, counts] = await Promise.all([
    selectClasses(db.primary, course.id),
    countByClass(db.primary, course.id),
  ])
  return classes.map(({ id, name }) => ({ id, name, student_count: counts.get(id) ?? 0 }))
}

/** Loads them once, and gives the function that names each. */
export async function loadClasses(
  db: Sql<JudgeTables>,
  courseId: string,
): Promise<(id: string | null) => CourseClass | null> {
  const classes = new Map((await selectClasses(db, courseId)).map(({ id, name }) => [id, { id, name }]))
  return (id) => classes.get(id ?? '') ?? null
}

export async function requireClassField(db: Sql<JudgeTables>, courseId: string, id: string | null): Promise<void> {
  if (id === null || (await loadClasses(db, courseId))(id)) return
  throw invalidFields({ field: 'class_id', code: 'course_class_unknown', message: 'This course has no such class' })
}

/** Adds those of the names that are new, and gives all ids by `nameKey`. The caller holds the course. */
export async function ensureClasses(
  { newId }: JudgeContext,
  tx: Tx<JudgeTables>,
  course_id: string,
  names: string[],
): Promise<Map<string, string>> {
  const ids = new Map((await selectClasses(tx, course_id)).map(({ id, name }) => [nameKey(name), id]))
  const added: ClassRow[] = []
  for (const name of names) {
    if (name === '' || ids.has(nameKey(name))) continue
    const id = newId()
    ids.set(nameKey(name), id)
    added.push({ id, course_id, name })
  }
  if (added.length > 0 && ids.size > MAX_CLASSES) {
    throw new Refusal('course_full', `A course has at most ${MAX_CLASSES} classes`)
  }
  await insertClasses(tx, added)
  return ids
}

function changeClasses<Result>(
  judge: JudgeContext,
  { course }: CourseAccess,
  change: (tx: Tx<JudgeTables>, classes: ClassRow[]) => Promise<Result>,
): Promise<Result> {
  return judge.db.transaction(async (tx) => {
    await requireUnarchived(tx, course.id)
    await judge.courseTopics.members.publishOnCommit(tx, course.id, { kind: 'members' })
    return change(tx, await selectClasses(tx, course.id))
  })
}

function requireFreeName(others: ClassRow[], name: string): void {
  if (!others.some((other) => nameKey(other.name) === nameKey(name))) return
  throw invalidFields({ field: 'name', code: 'course_class_taken', message: 'Another class has this name' })
}

function requireAmong(classes: ClassRow[], id: string): void {
  if (!classes.some((each) => each.id === id)) throw new Refusal('course_class_not_found')
}

export function addClass(judge: JudgeContext, access: CourseAccess, name: string): Promise<CourseClass> {
  return changeClasses(judge, access, async (tx, classes) => {
    requireFreeName(classes, name)
    const ids = await ensureClasses(judge, tx, access.course.id, [name])
    return { id: ids.get(nameKey(name)) ?? '', name }
  })
}

export function renameClass(judge: JudgeContext, access: CourseAccess, id: string, name: string): Promise<CourseClass> {
  return changeClasses(judge, access, async (tx, classes) => {
    requireAmong(classes, id)
    requireFreeName(
      classes.filter((each) => each.id !== id),
      name,
    )
    await updateClass(tx, id, name)
    await remarkCourse(judge, tx, access.course.id)
    return { id, name }
  })
}

/** Only an empty one, or its students would lose their sittings. */
export function deleteClass(judge: JudgeContext, access: CourseAccess, id: string): Promise<void> {
  return changeClasses(judge, access, async (tx, classes) => {
    requireAmong(classes, id)
    if ((await countByClass(tx, access.course.id)).has(id)) throw new Refusal('course_class_not_empty')
    await deleteClassRow(tx, id)
  })
}
