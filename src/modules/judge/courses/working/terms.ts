import type { AssignmentPhase } from '../../../../contracts/judge/courses/assignments.ts'
import { MINUTE_MS } from '../../../../platform/clock.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import { selectExtensionsOf } from '../assignments/extension-store.ts'
import type { AssignmentRow } from '../assignments/tables.ts'
import { readSittings } from '../exams/sittings.ts'

/** When one student may work on an assignment. */
export interface Terms {
  opensAt: number
  /** The first moment that is late. */
  dueAt: number
  /** The first moment at which nothing is taken. */
  closesAt: number
  isExtended: boolean
  /** Of an exam. */
  handedInAt: number | null
}

type Timed = Pick<AssignmentRow, 'id' | 'course_id' | 'opens_at' | 'due_at' | 'late_minutes' | 'is_exam'>

/** An extension that the assignment's own deadline has overtaken takes nothing away. */
export function termsOf({ opens_at, due_at, late_minutes }: Timed, extendedTo?: number | null): Terms {
  const dueAt = Math.max(due_at, extendedTo ?? due_at)
  const closesAt = dueAt + late_minutes * MINUTE_MS
  return { opensAt: opens_at, dueAt, closesAt, isExtended: dueAt > due_at, handedInAt: null }
}

/** Has an entry for each id, a former student's too. */
export async function readTerms(
  db: Sql<JudgeTables>,
  assignment: Timed,
  userIds: string[],
): Promise<Map<string, Terms>> {
  if (assignment.is_exam === 0) {
    const extensions = await selectExtensionsOf(db, [assignment.id], userIds)
    const deadlines = new Map(extensions.map(({ user_id, due_at }) => [user_id, due_at]))
    return new Map(userIds.map((id) => [id, termsOf(assignment, deadlines.get(id))]))
  }
  const terms = new Map<string, Terms>()
  for (const [id, { opensAtMs, endsAtMs, extraMinutes, attendance }] of await readSittings(db, assignment, userIds)) {
    const times = { opensAt: opensAtMs, dueAt: endsAtMs, closesAt: endsAtMs }
    terms.set(id, { ...times, isExtended: extraMinutes > 0, handedInAt: attendance?.handed_in_at ?? null })
  }
  return terms
}

export async function readOwnTerms(db: Sql<JudgeTables>, assignment: Timed, userId: string): Promise<Terms> {
  return (await readTerms(db, assignment, [userId])).get(userId) as Terms
}

export function phaseOf({ opensAt, dueAt, closesAt, handedInAt }: Terms, nowMs: number): AssignmentPhase {
  if (nowMs >= closesAt || (handedInAt !== null && nowMs >= handedInAt)) return 'closed'
  if (nowMs < opensAt) return 'upcoming'
  return nowMs < dueAt ? 'open' : 'late'
}
