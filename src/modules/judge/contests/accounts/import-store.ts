import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import type { RosterImportRow } from './tables.ts'

type Db = Sql<JudgeTables>

/** An entrant that is there before the roster. */
export interface KnownTeam {
  id: string
  name: string
  external_id: string | null
  memberCount: number
  accountCount: number
}

export async function selectTeams(
  db: Db,
  contestId: string,
  column: 'name' | 'external_id',
  values: string[],
): Promise<KnownTeam[]> {
  const rows = await db
    .selectFrom('contest_entrants as entrant')
    .leftJoin('contest_members as member', 'member.entrant_id', 'entrant.id')
    .leftJoin('contest_accounts as account', 'account.user_id', 'member.user_id')
    .select(['entrant.id', 'entrant.name', 'entrant.external_id'])
    .select((eb) => [eb.fn.count('member.user_id').as('members'), eb.fn.count('account.user_id').as('accounts')])
    .where('entrant.contest_id', '=', contestId)
    .where(`entrant.${column}`, 'in', values)
    .groupBy(['entrant.id', 'entrant.name', 'entrant.external_id'])
    .execute()
  return rows.map(({ members, accounts, ...team }) => ({
    ...team,
    memberCount: Number(members),
    accountCount: Number(accounts),
  }))
}

export async function countOfEntrants(db: Db, ids: string[]): Promise<number> {
  if (ids.length === 0) return 0
  return (await db.selectFrom('contest_entrants').select('id').where('id', 'in', ids).execute()).length
}

/** One that is being written, or is still to be undone. */
export async function hasImport(db: Db, contestId: string): Promise<boolean> {
  const imports = db.selectFrom('contest_roster_imports').select('id').where('contest_id', '=', contestId)
  return (await imports.executeTakeFirst()) !== undefined
}

export async function insertImport(db: Db, row: RosterImportRow): Promise<void> {
  await db.insertInto('contest_roster_imports').values(row).execute()
}

/** Of these, those that have no entrant. Gives their ids. */
export async function deleteEmptyGroups(db: Db, ids: string[]): Promise<string[]> {
  if (ids.length === 0) return []
  const used = db.selectFrom('contest_group_entrants').select('group_id').where('group_id', 'in', ids)
  const empty = db.deleteFrom('contest_groups').where('id', 'in', ids).where('id', 'not in', used)
  return (await empty.returning('id').execute()).map(({ id }) => id)
}

export async function isImportLive(db: Db, id: string): Promise<boolean> {
  const live = db.selectFrom('contest_roster_imports').select('id').where('id', '=', id).where('is_abandoned', '=', 0)
  return (await live.executeTakeFirst()) !== undefined
}

/** Undefined when it has finished, or was taken away. */
export function abandonImport(db: Db, id: string): Promise<RosterImportRow | undefined> {
  const abandon = db.updateTable('contest_roster_imports').set({ is_abandoned: 1 })
  return abandon.where('id', '=', id).returningAll().executeTakeFirst()
}

export async function deleteImport(db: Db, id: string): Promise<void> {
  await db.deleteFrom('contest_roster_imports').where('id', '=', id).execute()
}
