import { invalidFields, type Refusal } from '../../../contracts/errors.ts'
import type { Sql } from '../../../platform/db/database.ts'
import type { User } from '../../accounts/index.ts'
import type { JudgeTables } from '../tables.ts'
import { canSee } from './access.ts'
import { holdProblem } from './store.ts'
import type { ProblemRow } from './tables.ts'

/* What contests and assignments have in common when they are given problems. */

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ'

/** A to Z, then AA, AB… */
export function labelAt(position: number): string {
  return LETTERS.charAt(Math.floor(position / LETTERS.length) - 1) + LETTERS.charAt(position % LETTERS.length)
}

export function withLabel<Place extends { label: string }>(places: Place[], wanted: string): Place | undefined {
  const folded = wanted.toLowerCase()
  return places.find(({ label }) => label === wanted) ?? places.find(({ label }) => label.toLowerCase() === folded)
}

/** Those that the user may see. Held, before the contest or course, so that none is hidden or deleted meanwhile. */
export async function holdAddable(tx: Sql<JudgeTables>, user: User, ids: string[]): Promise<ProblemRow[]> {
  const addable: ProblemRow[] = []
  for (const id of ids.toSorted()) {
    const problem = await holdProblem(tx, id)
    if (problem && !user.confinement && canSee(user, problem)) addable.push(problem)
  }
  return addable
}

export function placementFault(position: number, field: string, code: string, message: string, more = {}): Refusal {
  return invalidFields({ field: `problems.${position}.${field}`, code, message, ...more })
}

interface Placed {
  id: string
  problem_id: string | null
}

/** The place that is to follow `earlier` in the list, unless it is missing or a repeat. `named` is its field. */
export function requireNextPlace<Place extends Placed>(
  earlier: (Placed & { label: string })[],
  place: Place | undefined,
  label: string,
  named: string,
): Place {
  const at = earlier.length
  if (!place) throw placementFault(at, named, 'problem_not_found', 'No such problem')
  if (earlier.some((each) => (each.problem_id ?? each.id) === (place.problem_id ?? place.id))) {
    throw placementFault(at, named, 'problem_repeated', 'This problem is already in the list')
  }
  if (withLabel(earlier, label))
    throw placementFault(at, 'label', 'label_repeated', `Another problem has the label ${label}`)
  return place
}
