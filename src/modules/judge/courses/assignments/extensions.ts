import { type Page, type PageQuery, toTime } from '../../../../contracts/common.ts'
import { invalidFields, Refusal } from '../../../../contracts/errors.ts'
import type { Extension, ExtensionChange } from '../../../../contracts/judge/courses/assignments.ts'
import { idCursor, toPage } from '../../../../platform/paging.ts'
import { toPerson } from '../../../accounts/index.ts'
import type { ModuleDeps } from '../../../site/index.ts'
import type { JudgeContext } from '../../context.ts'
import type { AssignmentAccess } from '../access.ts'
import { findMember } from '../store.ts'
import { requireChangeable } from './changeable.ts'
import { workChanged } from './changes.ts'
import { deleteExtensions, putExtension, selectExtensions } from './extension-store.ts'

export type NotifyOfExtension = ReturnType<ModuleDeps['notifications']['define']>

export async function listExtensions(
  { db, directory }: JudgeContext,
  { assignment }: AssignmentAccess,
  { cursor, limit }: PageQuery,
): Promise<Page<Extension>> {
  const rows = await selectExtensions(db.primary, assignment, idCursor(cursor) ?? '', limit + 1)
  const users = await directory.load(rows.map((row) => row.user_id))
  return toPage(
    rows,
    limit,
    (row) => row.user_id,
    ({ user_id, name, due_at, note }) => {
      const user = users.get(user_id)
      return { user_id, user: user ? toPerson(user) : null, name, due_at: toTime(due_at), note }
    },
  )
}

/** Gives an extension, moves it, or with no `change` takes it back. Work that was already sent is marked anew. */
export async function setExtension(
  judge: JudgeContext,
  notify: NotifyOfExtension,
  access: AssignmentAccess,
  user_id: string,
  change: ExtensionChange | undefined,
): Promise<void> {
  await judge.db.transaction(async (tx) => {
    const { assignment, subject } = await requireChangeable(tx, access)
    if (assignment.is_exam) throw new Refusal('extension_of_exam')
    const student = await findMember(tx, assignment.course_id, user_id)
    if (student?.role !== 'student') throw new Refusal('course_student_not_found')
    const due_at = change ? Date.parse(change.due_at) : assignment.due_at
    if (change) {
      if (due_at <= assignment.due_at) {
        const message = "Give a time after the assignment's own deadline"
        throw invalidFields({ field: 'due_at', code: 'extension_not_later', message })
      }
      await putExtension(tx, { assignment_id: assignment.id, user_id, due_at, note: change.note })
    } else if (!(await deleteExtensions(tx, assignment.id, user_id))) {
      return
    }
    const action = change ? 'judge.course-extension' : 'judge.course-extension-end'
    await judge.audit.record(tx, access.viewer, action, subject, `${student.name}: ${toTime(due_at)}`)
    const notice = { values: { title: assignment.title }, path: `/assignments/${assignment.id}` }
    if (assignment.is_published) await notify(tx, [user_id], notice)
    await workChanged(judge, tx, assignment, user_id)
  })
}
