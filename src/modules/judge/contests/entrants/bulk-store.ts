import { Refusal } from '../../../../contracts/errors.ts'
import { MAX_ENTRANTS, MAX_GROUPS } from '../../../../contracts/judge/contests/contests.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import type { EntrantRow, EntrantTables, GroupRow, MemberRow, OrganisationRow } from './tables.ts'

/* The caller holds the contest, and tells changes.ts and the change log. Every list may be empty or long. */

type Db = Sql<JudgeTables>

const SLICE_ROWS = 250

/** Keeps each statement within the engines' limits on parameters. It does not yield, so it suits a transaction. */
export async function inSlices<Item>(items: Item[], work: (slice: Item[]) => Promise<unknown>): Promise<void> {
  for (let at = 0; at < items.length; at += SLICE_ROWS) {
    await work(items.slice(at, at + SLICE_ROWS))
  }
}

export function insertEntrants(db: Db, rows: EntrantRow[]): Promise<void> {
  return inSlices(rows, (slice) => db.insertInto('contest_entrants').values(slice).execute())
}

export function insertMembers(db: Db, rows: MemberRow[]): Promise<void> {
  return inSlices(rows, (slice) => db.insertInto('contest_members').values(slice).execute())
}

export function insertGroups(db: Db, rows: GroupRow[]): Promise<void> {
  return inSlices(rows, (slice) => db.insertInto('contest_groups').values(slice).execute())
}

export function insertOrganisations(db: Db, rows: OrganisationRow[]): Promise<void> {
  return inSlices(rows, (slice) => db.insertInto('contest_organisations').values(slice).execute())
}

export function insertGroupEntrants(db: Db, rows: EntrantTables['contest_group_entrants'][]): Promise<void> {
  return inSlices(rows, (slice) => db.insertInto('contest_group_entrants').values(slice).execute())
}

export async function countEntrants(db: Db, contestId: string): Promise<number> {
  const counted = db.selectFrom('contest_entrants').select((eb) => eb.fn.countAll().as('count'))
  return Number((await counted.where('contest_id', '=', contestId).executeTakeFirstOrThrow()).count)
}

export async function requireRoomForEntrants(db: Db, contestId: string, added: number): Promise<void> {
  if ((await countEntrants(db, contestId)) + added <= MAX_ENTRANTS) return
  throw new Refusal('entrants_full', `A contest has at most ${MAX_ENTRANTS} entrants`)
}

/** In the order in which they were made. */
export function selectGroups(db: Db, contestId: string): Promise<GroupRow[]> {
  return db.selectFrom('contest_groups').selectAll().where('contest_id', '=', contestId).orderBy('id').execute()
}

export async function requireRoomForGroups(db: Db, contestId: string, added: number): Promise<void> {
  if ((await selectGroups(db, contestId)).length + added <= MAX_GROUPS) return
  throw new Refusal('contest_groups_full', `A contest has at most ${MAX_GROUPS} groups`)
}
