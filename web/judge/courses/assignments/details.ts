import type { Assignment, AssignmentChange } from '../../../../src/contracts/judge/courses/assignments.ts'
import { toLocalInput } from '../../contests/setup/schedule.ts'

/** An assignment's settings as its form shows them. A number that is being typed may be empty. */
export interface Details
  extends Pick<
    Assignment,
    'title' | 'description' | 'is_exam' | 'late_penalty_per' | 'gives_partial_credit' | 'holds_results'
  > {
  /** These two are in the reader's zone, as a datetime-local input writes them. */
  opens_at: string
  due_at: string
  takes_late: boolean
  late_days: number | string
  late_hours: number | string
  late_penalty_percent: number | string
  languages: string[]
}

export function toDetails(assignment: Assignment): Details {
  const { title, description, is_exam, late_penalty_percent, late_penalty_per, late_minutes } = assignment
  const hours = late_minutes > 0 ? Math.ceil(late_minutes / 60) : 7 * 24
  return {
    ...{ title, description, is_exam, late_penalty_percent, late_penalty_per },
    opens_at: toLocalInput(Date.parse(assignment.opens_at)),
    due_at: toLocalInput(Date.parse(assignment.due_at)),
    ...{ takes_late: late_minutes > 0, late_days: Math.floor(hours / 24), late_hours: hours % 24 },
    gives_partial_credit: assignment.gives_partial_credit,
    holds_results: assignment.holds_results,
    languages: assignment.languages ?? [],
  }
}

/** It opens now, and is due at the end of this day next week. */
export function blankDetails(nowMs: number): Details {
  const due = new Date(nowMs)
  due.setDate(due.getDate() + 7)
  return {
    ...{ title: '', description: '', is_exam: false, gives_partial_credit: true, holds_results: false, languages: [] },
    ...{ opens_at: toLocalInput(nowMs), due_at: toLocalInput(due.setHours(23, 59)) },
    ...{ takes_late: false, late_days: 7, late_hours: 0, late_penalty_percent: 20, late_penalty_per: 'once' },
  }
}

/** Tomorrow morning, so that publishing an exam does not open it. */
export function examTimes(nowMs: number): Pick<Details, 'opens_at' | 'due_at'> {
  const day = new Date(nowMs)
  day.setDate(day.getDate() + 1)
  return { opens_at: toLocalInput(day.setHours(9, 0)), due_at: toLocalInput(day.setHours(10, 30)) }
}

/** An empty one is left for the server to refuse at its field. */
export function fromLocalInput(typed: string): string {
  return Number.isNaN(Date.parse(typed)) ? '' : new Date(typed).toISOString()
}

export function toSettings({
  takes_late,
  late_days,
  late_hours,
  holds_results,
  ...details
}: Details): AssignmentChange {
  const { is_exam, languages } = details
  return {
    ...details,
    ...(!is_exam && { holds_results }),
    opens_at: fromLocalInput(details.opens_at),
    due_at: fromLocalInput(details.due_at),
    late_minutes: takes_late && !is_exam ? (Number(late_days) * 24 + Number(late_hours)) * 60 : 0,
    late_penalty_percent: Number(details.late_penalty_percent),
    languages: languages.length > 0 ? languages : null,
  }
}

/** Only what was edited, so that the rest keeps what the form does not show, such as seconds. */
export function toChange(value: Details, base: Details): AssignmentChange {
  const before: Record<string, unknown> = toSettings(base)
  const isEdited = ([name, given]: [string, unknown]): boolean => JSON.stringify(given) !== JSON.stringify(before[name])
  return Object.fromEntries(Object.entries(toSettings(value)).filter(isEdited))
}
