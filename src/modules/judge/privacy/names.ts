import type { Tx } from '../../../platform/db/database.ts'
import { pseudonymOf } from '../../accounts/index.ts'
import type { Departed } from '../../site/index.ts'
import { rerankAll } from '../contests/board/hooks.ts'
import { deleteRetiredPlaces } from '../contests/board/place-store.ts'
import { entrantsChanged } from '../contests/changes.ts'
import { searchTextOf } from '../contests/entrants/new-entrants.ts'
import { selectMembers } from '../contests/entrants/store.ts'
import { holdContest } from '../contests/store.ts'
import type { JudgeContext } from '../context.ts'
import { remarkCourse } from '../courses/marks/hooks.ts'
import { memberSearchText } from '../courses/new-rows.ts'
import { holdCourse } from '../courses/store.ts'
import type { JudgeTables } from '../tables.ts'
import { type Entry, selectCourseIds, selectEntries } from './store.ts'

type JudgeTx = Tx<JudgeTables>

/** Keeps the deletion's own transaction short. The job renames the rest. */
const HIDDEN_AT_ONCE = 50

/** The row keeps its place. A team keeps its name too, unless that is the person's own. */
export async function renameEntrant(judge: JudgeContext, tx: JudgeTx, person: Departed, entry: Entry): Promise<void> {
  const name = pseudonymOf(person.id)
  if (entry.name === name) return
  await holdContest(tx, entry.id)
  const isAlone = (await selectMembers(tx, [entry.entrant_id])).length === 1
  if (!isAlone && ![person.displayName, person.username].includes(entry.name)) return
  const personal = isAlone && { icpc_id: null, join_code: null, room: '', seat: '' }
  await tx
    .updateTable('contest_entrants')
    .set({ name, search_text: searchTextOf(name, entry.organisation ?? ''), ...personal })
    .where('id', '=', entry.entrant_id)
    .execute()
  await entrantsChanged(judge, tx, entry.id, [entry.entrant_id])
  // Its former place holds the old name, which the sets of a new epoch need not learn of.
  await deleteRetiredPlaces(tx, entry.id)
  await rerankAll(judge, tx, entry.id)
}

/** A student keeps their row in the gradebook. Staff leave, and admins manage a course that has no teacher. */
export async function renameMember(
  judge: JudgeContext,
  tx: JudgeTx,
  user_id: string,
  course_id: string,
): Promise<void> {
  const name = pseudonymOf(user_id)
  const own = { course_id, user_id }
  await holdCourse(tx, course_id)
  await tx
    .deleteFrom('course_invitations')
    .where((eb) => eb.and(own))
    .execute()
  await tx
    .deleteFrom('course_members')
    .where((eb) => eb.and(own))
    .where('role', '!=', 'student')
    .execute()
  await tx
    .updateTable('course_members')
    .set({ name, search_text: memberSearchText(name, name) })
    .where((eb) => eb.and(own))
    .execute()
  await tx
    .updateTable('course_departures')
    .set({ name })
    .where((eb) => eb.and(own))
    .execute()
  await judge.courseTopics.staff.publishOnCommit(tx, course_id, { kind: 'members' })
  await remarkCourse(judge, tx, course_id)
}

/** The judge shows a suspended account's shared solutions, and keeps copies of its name. */
export async function hideSolver(judge: JudgeContext, tx: JudgeTx, person: Departed): Promise<void> {
  const { id } = person
  await tx
    .updateTable('submissions')
    .set({ is_shared: 0 })
    .where('is_shared', '=', 1)
    .where('author_id', '=', id)
    .execute()
  for (const entry of await selectEntries(tx, id, '', HIDDEN_AT_ONCE)) await renameEntrant(judge, tx, person, entry)
  for (const course of await selectCourseIds(tx, id, '', HIDDEN_AT_ONCE)) await renameMember(judge, tx, id, course.id)
}
