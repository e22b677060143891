import { sql } from 'kysely'
import type { Sql } from '../../../../platform/db/database.ts'
import { prepared } from '../../../../platform/db/prepared.ts'
import type { JudgeTables } from '../../tables.ts'
import type { PlaceRow } from './tables.ts'

type Db = Sql<JudgeTables>
export type Place = Pick<PlaceRow, 'entrant_id' | 'scope' | 'member'>

const selectVersion = prepared((db: Db, $: { contestId: string }) =>
  db.selectFrom('contest_boards').select('version').where('contest_id', '=', $.contestId),
)

export async function readVersion(db: Db, contestId: string): Promise<number> {
  return (await selectVersion(db, { contestId }))[0]?.version ?? 0
}

/** The row stays locked until the commit, so whoever sees a version sees every earlier one. */
export async function advanceVersion(db: Db, contestId: string): Promise<number> {
  const { version } = await db
    .insertInto('contest_boards')
    .values({ contest_id: contestId, version: 1 })
    .onConflict((c) => c.column('contest_id').doUpdateSet((eb) => ({ version: eb('contest_boards.version', '+', 1) })))
    .returning('version')
    .executeTakeFirstOrThrow()
  return version
}

export async function advanceEpoch(db: Db, contestId: string): Promise<void> {
  const advance = db.updateTable('contests').set((eb) => ({ board_epoch: eb('board_epoch', '+', 1) }))
  await advance.where('id', '=', contestId).execute()
}

export const selectCurrentPlaces = prepared((db: Db, $: { entrantIds: string[] }) =>
  db
    .selectFrom('contest_places')
    .select(['entrant_id', 'scope', 'member'])
    .where('entrant_id', 'in', $.entrantIds)
    .where('is_current', '=', 1),
)

export function retirePlaces(db: Db, entrantIds: string[], version: number): Promise<Place[]> {
  return db
    .updateTable('contest_places')
    .set({ is_current: 0, version })
    .where('entrant_id', 'in', entrantIds)
    .where('is_current', '=', 1)
    .returning(['entrant_id', 'scope', 'member'])
    .execute()
}

export async function takePlaces(db: Db, contestId: string, places: Place[], version: number): Promise<void> {
  await db
    .insertInto('contest_places')
    .values(places.map((place) => ({ ...place, contest_id: contestId, is_current: 1 as const, version })))
    .onConflict((c) => c.columns(['entrant_id', 'scope', 'member']).doUpdateSet({ is_current: 1, version }))
    .execute()
}

export async function countRetiredPlaces(db: Db, contestId: string): Promise<number> {
  const retired = db.selectFrom('contest_places').where('contest_id', '=', contestId).where('is_current', '=', 0)
  return (await retired.select((eb) => eb.fn.countAll<number>().as('count')).executeTakeFirstOrThrow()).count
}

export async function deleteRetiredPlaces(db: Db, contestId: string): Promise<void> {
  await db.deleteFrom('contest_places').where('contest_id', '=', contestId).where('is_current', '=', 0).execute()
}

/** In the order in which they changed. */
export const selectPlacesAfter = prepared(
  (db: Db, $: { contestId: string; scope: string; version: number; member: string; limit: number }) =>
    db
      .selectFrom('contest_places')
      .select(['entrant_id', 'scope', 'member', 'version'])
      .where('contest_id', '=', $.contestId)
      .where('scope', '=', $.scope)
      .where(sql<boolean>`(version, member) > (${$.version}, ${$.member})`)
      .orderBy('version')
      .orderBy('member')
      .limit($.limit),
)
