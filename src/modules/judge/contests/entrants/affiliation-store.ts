import { sql } from 'kysely'
import type { ManagedGroup, Organisation } from '../../../../contracts/judge/contests/entrants.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import type { EntrantRow, OrganisationRow } from './tables.ts'

type Db = Sql<JudgeTables>

export function selectCountedGroups(db: Db, contestId: string): Promise<ManagedGroup[]> {
  const count = sql<number>`(select cast(count(*) as integer) from contest_group_entrants where group_id = contest_groups.id)`
  return db
    .selectFrom('contest_groups')
    .select(['id', 'name', 'external_id', count.as('entrant_count')])
    .where('contest_id', '=', contestId)
    .orderBy('id')
    .execute()
}

export async function setGroupName(db: Db, id: string, name: string): Promise<void> {
  await db.updateTable('contest_groups').set({ name }).where('id', '=', id).execute()
}

/** Returns the entrants that were in it. */
export async function deleteGroup(db: Db, id: string): Promise<string[]> {
  const left = await db
    .deleteFrom('contest_group_entrants')
    .where('group_id', '=', id)
    .returning('entrant_id')
    .execute()
  await db.deleteFrom('contest_groups').where('id', '=', id).execute()
  return left.map((row) => row.entrant_id)
}

/** In the order in which they were made. */
export function selectCountedOrganisations(
  db: Db,
  contestId: string,
  { id, after = '', limit }: { id?: string; after?: string | undefined; limit: number },
): Promise<Organisation[]> {
  const count = sql<number>`(select cast(count(*) as integer) from contest_entrants where organisation_id = contest_organisations.id)`
  return db
    .selectFrom('contest_organisations')
    .select(['id', 'name', 'external_id', 'formal_name', 'country', count.as('entrant_count')])
    .where('contest_id', '=', contestId)
    .where('id', id === undefined ? '>' : '=', id ?? after)
    .orderBy('id')
    .limit(limit)
    .execute()
}

export async function selectOrganisationNames(db: Db, ids: (string | null)[]): Promise<Map<string | null, string>> {
  const given = ids.filter((id) => id !== null)
  if (given.length === 0) return new Map()
  const rows = await db.selectFrom('contest_organisations').select(['id', 'name']).where('id', 'in', given).execute()
  return new Map(rows.map(({ id, name }) => [id, name]))
}

export async function updateOrganisation(db: Db, id: string, change: Partial<OrganisationRow>): Promise<void> {
  await db.updateTable('contest_organisations').set(change).where('id', '=', id).execute()
}

export async function deleteOrganisation(db: Db, id: string): Promise<void> {
  await db.deleteFrom('contest_organisations').where('id', '=', id).execute()
}

/** Only one that is nothing but a name that somebody typed. Says whether it did. */
export async function deleteOrganisationIfUnused(db: Db, id: string): Promise<boolean> {
  const users = db.selectFrom('contest_entrants').select('id').where('organisation_id', '=', id)
  const { numDeletedRows } = await db
    .deleteFrom('contest_organisations')
    .where((eb) => eb.and({ id, external_id: null, formal_name: null, country: null }))
    .where((eb) => eb.not(eb.exists(users)))
    .executeTakeFirst()
  return Number(numDeletedRows) > 0
}

export function selectEntrantsOfOrganisation(db: Db, id: string): Promise<Pick<EntrantRow, 'id' | 'name'>[]> {
  return db.selectFrom('contest_entrants').select(['id', 'name']).where('organisation_id', '=', id).execute()
}

/** One statement for a list that is not empty. */
export async function setSearchTexts(db: Db, rows: Pick<EntrantRow, 'id' | 'search_text'>[]): Promise<void> {
  const cases = rows.map(({ id, search_text }) => sql`when ${id} then ${search_text}`)
  await db
    .updateTable('contest_entrants')
    .set({ search_text: sql<string>`case id ${sql.join(cases, sql` `)} end` })
    .where(
      'id',
      'in',
      rows.map(({ id }) => id),
    )
    .execute()
}
