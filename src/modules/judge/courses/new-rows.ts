import { foldForSearch } from '../../../platform/db/search.ts'
import type { User } from '../../accounts/index.ts'
import type { JudgeContext } from '../context.ts'
import type { AssignmentRow } from './assignments/tables.ts'
import type { CourseMemberRow } from './members/tables.ts'
import type { CourseRow } from './setup/tables.ts'

type Maker = Pick<JudgeContext, 'newId' | 'clock'>

export function newCourseRow({ newId, clock }: Maker, given: Pick<CourseRow, 'title'> & Partial<CourseRow>): CourseRow {
  return {
    ...{ id: newId(), term: '', description: '', join_code: null, languages: null },
    ...{ shows_ranking: 1, archived_at: null, created_at: clock.now() },
    ...given,
  }
}

export function memberSearchText(name: string, username: string): string {
  return foldForSearch(`${name}\n${username}`)
}

export function newMemberRow(
  { clock }: Maker,
  user: Pick<User, 'id' | 'username' | 'displayName'>,
  given: Pick<CourseMemberRow, 'course_id' | 'role'> & Partial<CourseMemberRow>,
): CourseMemberRow {
  const name = given.name ?? user.displayName
  const search_text = memberSearchText(name, user.username)
  return { user_id: user.id, class_id: null, name, search_text, joined_at: clock.now(), ...given }
}

export function newAssignmentRow(
  { newId, clock }: Maker,
  given: Pick<AssignmentRow, 'course_id' | 'title' | 'opens_at' | 'due_at'> & Partial<AssignmentRow>,
): AssignmentRow {
  return {
    ...{ id: newId(), description: '', is_published: 0, gives_partial_credit: 1, languages: null },
    ...{ late_minutes: 0, late_penalty_percent: 0, late_penalty_per: 'once' },
    ...{ is_exam: 0, address_ranges: null, is_one_device: 0, holds_results: 0 },
    ...{ results_released_at: null, problems_released_at: null, created_at: clock.now() },
    ...given,
  }
}
