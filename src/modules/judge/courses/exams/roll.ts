import { setImmediate as yieldToOthers } from 'node:timers/promises'
import type { Page } from '../../../../contracts/common.ts'
import {
  type ExamStudent,
  type ExamStudentQuery,
  SITTING_STATES,
  type SittingState,
} from '../../../../contracts/judge/courses/exams.ts'
import { foldForSearch } from '../../../../platform/db/search.ts'
import { idCursor, toPage } from '../../../../platform/paging.ts'
import { toPerson } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import { type AssignmentAccess, confinementToExam } from '../access.ts'
import type { ExamContext } from './exam-access.ts'
import { readSittings, type Sitting } from './sittings.ts'
import { describeSitting, stateOf } from './states.ts'
import { countTries, type Student, selectClasses, selectStudents } from './store.ts'

const SLICE_STUDENTS = 500

interface Called extends Student {
  sitting: Sitting
  state: SittingState
}

/** Every student with their state, by id. Not for use inside a transaction, since it yields between slices. */
async function* callRoll(judge: JudgeContext, access: AssignmentAccess, from = ''): AsyncGenerator<Called> {
  const { assignment, nowMs } = access
  const confined = await judge.timedConfinements.readEnds(confinementToExam(assignment.id))
  for (let after = from; ; await yieldToOthers()) {
    const students = await selectStudents(judge.db.primary, assignment.course_id, after, SLICE_STUDENTS)
    const ids = students.map(({ user_id }) => user_id)
    const sittings = await readSittings(judge.db.primary, assignment, ids)
    for (const student of students) {
      const sitting = sittings.get(student.user_id)
      if (sitting) yield { ...student, sitting, state: stateOf(sitting, confined.has(student.user_id), nowMs) }
      after = student.user_id
    }
    if (students.length < SLICE_STUDENTS) return
  }
}

export async function countStates(
  judge: JudgeContext,
  access: AssignmentAccess,
): Promise<Record<SittingState, number>> {
  const counts = Object.fromEntries(SITTING_STATES.map((state) => [state, 0])) as Record<SittingState, number>
  for await (const { state } of callRoll(judge, access)) counts[state]++
  return counts
}

export async function listExamStudents(
  judge: ExamContext,
  access: AssignmentAccess,
  { q = '', class_id, state, cursor, limit }: ExamStudentQuery,
): Promise<Page<ExamStudent>> {
  const text = foldForSearch(q.trim())
  const found: Called[] = []
  for await (const each of callRoll(judge, access, idCursor(cursor))) {
    const isChosen = (!class_id || each.class_id === class_id) && (!state || each.state === state)
    if (isChosen && each.search_text.includes(text) && found.push(each) > limit) break
  }
  if (found.length === 0) return { items: [], next_cursor: null }
  const userIds = found.map(({ user_id }) => user_id)
  const [users, uses, classes, tries] = await Promise.all([
    judge.directory.load(userIds),
    judge.confinements.readUse(userIds),
    selectClasses(judge.db.primary, access.course.id),
    countTries(judge.db.primary, { assignmentId: access.assignment.id, userIds }),
  ])
  return toPage(
    found,
    limit,
    ({ user_id }) => user_id,
    ({ user_id, name, sitting, ...student }) => {
      const user = users.get(user_id)
      return {
        ...describeSitting(sitting, student.state),
        user: user ? toPerson(user) : { id: user_id, username: '', display_name: name },
        name,
        class: classes.find(({ id }) => id === student.class_id) ?? null,
        address: sitting.attendance?.address ?? null,
        has_device: student.state === 'sitting' && uses.get(user_id)?.binding.has_device === true,
        submission_count: Number(tries.find((row) => row.user_id === user_id)?.count ?? 0),
      }
    },
  )
}
