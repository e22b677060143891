import { invalidFields } from '../../../../contracts/errors.ts'
import type { AssignmentChange } from '../../../../contracts/judge/courses/assignments.ts'
import { checkMarkdown } from '../../contests/setup/description.ts'
import { checkLanguages } from '../../contests/setup/settings.ts'
import type { JudgeContext } from '../../context.ts'
import type { AssignmentRow } from './tables.ts'

const flag = (value: boolean | undefined): number | undefined => (value === undefined ? undefined : Number(value))

function toColumns(given: AssignmentChange): Partial<AssignmentRow> {
  const columns = {
    ...given,
    opens_at: given.opens_at && Date.parse(given.opens_at),
    due_at: given.due_at && Date.parse(given.due_at),
    is_published: flag(given.is_published),
    is_exam: flag(given.is_exam),
    gives_partial_credit: flag(given.gives_partial_credit),
    holds_results: flag(given.holds_results),
    languages: given.languages && JSON.stringify([...new Set(given.languages)]),
  }
  return Object.fromEntries(Object.entries(columns).filter(([, value]) => value !== undefined))
}

/** The checks that need the world outside the database, and so come before the transaction. */
export async function checkSettings(
  judge: JudgeContext,
  given: AssignmentChange,
  before?: AssignmentRow,
): Promise<void> {
  if (given.languages) await checkLanguages(judge, given.languages, JSON.parse(before?.languages ?? '[]'))
  await checkMarkdown(judge, 'description', given.description ?? '')
}

/** The assignment as a change would leave it, unless that makes no sense. An exam begins with its results held. */
export function withSettings(before: AssignmentRow, given: AssignmentChange): AssignmentRow {
  const columns = toColumns(given)
  const { is_exam = before.is_exam } = columns
  const ofKind =
    is_exam === before.is_exam ? {} : { holds_results: is_exam, late_minutes: 0, problems_released_at: null }
  const after = { ...before, ...ofKind, ...columns }
  if (after.due_at <= after.opens_at) {
    const field = given.due_at ? 'due_at' : 'opens_at'
    throw invalidFields({ field, code: 'due_before_opening', message: 'The deadline must come after the opening' })
  }
  if (after.is_exam && after.late_minutes > 0) {
    throw invalidFields({ field: 'late_minutes', code: 'exam_never_late', message: 'An exam takes no late work' })
  }
  return after.holds_results > before.holds_results ? { ...after, results_released_at: null } : after
}

/** What differs, for the audit log. */
export function describeChange(before: AssignmentRow, after: AssignmentRow): string {
  const names = (Object.keys(after) as (keyof AssignmentRow)[]).filter((name) => before[name] !== after[name])
  function told(name: keyof AssignmentRow): string {
    const value = after[name]
    if (name === 'description') return name
    return `${name}: ${name.endsWith('_at') && value !== null ? new Date(value).toISOString() : value}`
  }
  return names.map(told).join(', ')
}
