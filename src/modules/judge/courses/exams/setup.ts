import { toTime, toTimeOrNull } from '../../../../contracts/common.ts'
import { type FieldError, invalidFields, Refusal } from '../../../../contracts/errors.ts'
import type { ClassSittings, ExamRules, ExamSetup } from '../../../../contracts/judge/courses/exams.ts'
import type { Tx } from '../../../../platform/db/database.ts'
import { isAddressRange } from '../../../accounts/index.ts'
import type { JudgeContext } from '../../context.ts'
import type { JudgeTables } from '../../tables.ts'
import { type AssignmentAccess, areResultsOpen } from '../access.ts'
import { assignmentChanged } from '../assignments/changes.ts'
import type { AssignmentRow } from '../assignments/tables.ts'
import { releaseResults } from '../working/release.ts'
import { holdExam, recordDeed } from './exam-access.ts'
import { followExam, rangesOf } from './hooks.ts'
import { countStates } from './roll.ts'
import { replaceSittings, selectClasses, selectSittings, updateExam } from './store.ts'
import type { SittingRow } from './tables.ts'

function periodOf({ opens_at, due_at }: Pick<SittingRow, 'opens_at' | 'due_at'>): ExamSetup['usual_sitting'] {
  return { opens_at: toTime(opens_at), ends_at: toTime(due_at) }
}

export async function describeSetup(
  judge: JudgeContext,
  access: AssignmentAccess,
  address: string,
): Promise<ExamSetup> {
  const { assignment, course } = access
  const [classes, sittings, counts] = await Promise.all([
    selectClasses(judge.db.primary, course.id),
    selectSittings(judge.db.primary, assignment.id),
    countStates(judge, access),
  ])
  const periods = new Map(sittings.map((row) => [row.class_id, periodOf(row)]))
  return {
    address_ranges: rangesOf(assignment) ?? [],
    is_one_device: assignment.is_one_device === 1,
    holds_results: assignment.holds_results === 1,
    results_released_at: toTimeOrNull(assignment.results_released_at),
    problems_released_at: toTimeOrNull(assignment.problems_released_at),
    usual_sitting: periodOf(assignment),
    classes: classes.map(({ id, name }) => ({ id, name, sitting: periods.get(id) ?? null })),
    counts,
    my_address: address,
  }
}

async function changed(judge: JudgeContext, tx: Tx<JudgeTables>, exam: AssignmentRow): Promise<void> {
  await followExam(judge, tx, exam.id)
  await assignmentChanged(judge, tx, exam)
}

function refuseFaults(faults: FieldError[]): void {
  if (faults.length > 0) throw invalidFields(...faults)
}

export async function setRules(judge: JudgeContext, access: AssignmentAccess, rules: ExamRules): Promise<void> {
  const message = 'Give an IP address, or a range such as 192.0.2.0/24'
  refuseFaults(
    rules.address_ranges.flatMap((range, at) =>
      isAddressRange(range) ? [] : { field: `address_ranges.${at}`, code: 'address_range', message, limit: at + 1 },
    ),
  )
  const ranges = [...new Set(rules.address_ranges)]
  await judge.db.transaction(async (tx) => {
    const exam = await holdExam(tx, access)
    const holds_results = rules.holds_results ? 1 : 0
    const change = {
      address_ranges: ranges.length > 0 ? JSON.stringify(ranges) : null,
      is_one_device: rules.is_one_device ? 1 : 0,
      holds_results,
      results_released_at: holds_results === exam.holds_results ? exam.results_released_at : null,
    } as const
    await updateExam(tx, exam.id, change)
    const flags = (['is_one_device', 'holds_results'] as const).filter((name) => rules[name])
    await recordDeed(judge, tx, access, 'rules', [...flags, ...ranges].join(', '))
    await changed(judge, tx, { ...exam, ...change })
  })
}

function sittingFaults(rows: SittingRow[], classIds: string[]): FieldError[] {
  return rows.flatMap(({ class_id, opens_at, due_at }, at) => {
    if (!classIds.includes(class_id) || rows.findIndex((row) => row.class_id === class_id) < at) {
      return { field: `sittings.${at}.class_id`, code: 'invalid', message: 'Name a class of this course, once' }
    }
    const message = 'A sitting must end after it opens'
    return due_at > opens_at ? [] : { field: `sittings.${at}.ends_at`, code: 'sitting_order', message }
  })
}

export async function setSittings(judge: JudgeContext, access: AssignmentAccess, given: ClassSittings): Promise<void> {
  const rows = given.sittings.map(({ class_id, opens_at, ends_at }) => ({
    ...{ assignment_id: access.assignment.id, class_id },
    ...{ opens_at: Date.parse(opens_at), due_at: Date.parse(ends_at) },
  }))
  await judge.db.transaction(async (tx) => {
    const exam = await holdExam(tx, access)
    const classIds = (await selectClasses(tx, exam.course_id)).map(({ id }) => id)
    refuseFaults(sittingFaults(rows, classIds))
    await replaceSittings(tx, exam.id, classIds, rows)
    await recordDeed(judge, tx, access, 'sittings')
    await changed(judge, tx, exam)
  })
}

export async function requireFinished(judge: JudgeContext, access: AssignmentAccess): Promise<void> {
  const { upcoming, open, sitting } = await countStates(judge, access)
  const count = upcoming + open + sitting
  if (count === 0) return
  throw new Refusal('exam_unfinished', `Students who have not finished: ${count}. Send even_if_unfinished to go ahead`)
}

export function releaseExamResults(judge: JudgeContext, access: AssignmentAccess): Promise<void> {
  return judge.db.transaction(async (tx) => {
    const exam = await holdExam(tx, access)
    if (areResultsOpen(exam)) return
    await recordDeed(judge, tx, access, 'release-results')
    await releaseResults(judge, tx, exam)
  })
}

export function showProblems(judge: JudgeContext, access: AssignmentAccess, isShown: boolean): Promise<void> {
  return judge.db.transaction(async (tx) => {
    const exam = await holdExam(tx, access)
    if (isShown === (exam.problems_released_at !== null)) return
    const change = { problems_released_at: isShown ? judge.clock.now() : null }
    await updateExam(tx, exam.id, change)
    await recordDeed(judge, tx, access, isShown ? 'release-problems' : 'hide-problems')
    await changed(judge, tx, { ...exam, ...change })
  })
}
