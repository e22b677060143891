import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeContext } from '../../context.ts'
import { tieKeyOf } from '../../scoring/index.ts'
import type { JudgeTables } from '../../tables.ts'
import { holdContest } from '../store.ts'
import { EVERYONE, type ShownEntrant, selectShownEntrants } from './entrant-store.ts'
import {
  advanceEpoch,
  advanceVersion,
  countRetiredPlaces,
  deleteRetiredPlaces,
  type Place,
  retirePlaces,
  selectCurrentPlaces,
  takePlaces,
} from './place-store.ts'
import { entrantIdsInSlices } from './rows.ts'

type Db = Sql<JudgeTables>

export const FILED_AT_ONCE = 100
export const MAX_RETIRED_PLACES = 2000

function placesOf(entrant: ShownEntrant): Place[] {
  const member = tieKeyOf(entrant)
  return [EVERYONE, ...entrant.group_ids].map((scope) => ({ entrant_id: entrant.id, scope, member }))
}

export function belongsAt(entrant: ShownEntrant, { scope, member }: Pick<Place, 'scope' | 'member'>): boolean {
  return member === tieKeyOf(entrant) && (scope === EVERYONE || entrant.group_ids.includes(scope))
}

function missingFrom(places: Place[], wanted: Place[]): Place[] {
  const nameOf = ({ scope, member }: Place): string => `${scope} ${member}`
  const names = new Set(places.map(nameOf))
  return wanted.filter((place) => !names.has(nameOf(place)))
}

/**
 * Gives the next version to every place that these entrants had or now have. False if there is none, as for a hidden
 * entrant. The caller holds the contest.
 */
export async function fileEntrants(tx: Db, contestId: string, entrantIds: string[]): Promise<boolean> {
  const version = await advanceVersion(tx, contestId)
  const before = await retirePlaces(tx, entrantIds, version)
  const now = (await selectShownEntrants(tx, entrantIds)).flatMap(placesOf)
  if (now.length > 0) await takePlaces(tx, contestId, now, version)
  if (missingFrom(now, before).length > 0 && (await countRetiredPlaces(tx, contestId)) > MAX_RETIRED_PLACES) {
    // The sets of a new epoch never held them, so nothing has to remember them any longer.
    await deleteRetiredPlaces(tx, contestId)
    await advanceEpoch(tx, contestId)
  }
  return before.length + now.length > 0
}

/** A change in bulk only begins a new epoch. This files its entrants, before a set of that epoch is filled. */
export async function fileStragglers(
  { db, stopping }: Pick<JudgeContext, 'db' | 'stopping'>,
  of: { contestId: string; scope: string },
): Promise<void> {
  for await (const entrantIds of entrantIdsInSlices(db.primary, of, FILED_AT_ONCE)) {
    stopping.throwIfAborted()
    const wanted = (await selectShownEntrants(db.primary, entrantIds)).flatMap(placesOf)
    const missing = missingFrom(await selectCurrentPlaces(db.primary, { entrantIds }), wanted)
    if (missing.length === 0) continue
    const ids = [...new Set(missing.map((place) => place.entrant_id))]
    await db.transaction(async (tx) => (await holdContest(tx, of.contestId)) && fileEntrants(tx, of.contestId, ids))
  }
}
