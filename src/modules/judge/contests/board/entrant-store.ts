import { type SqlBool, sql } from 'kysely'
import type { ContestGroup } from '../../../../contracts/judge/contests/contests.ts'
import type { Sql } from '../../../../platform/db/database.ts'
import { prepared } from '../../../../platform/db/prepared.ts'
import { contains } from '../../../../platform/db/search.ts'
import type { JudgeTables } from '../../tables.ts'

type Db = Sql<JudgeTables>

/** The scope of the whole contest's standings. Any other scope is a group's id. */
export const EVERYONE = ''

export interface ShownEntrant {
  id: string
  name: string
  organisation: string | null
  is_official: boolean
  group_ids: string[]
}

const selectShownWithGroups = prepared((db: Db, $: { ids: string[] }) =>
  db
    .selectFrom('contest_entrants as entrant')
    .leftJoin('contest_organisations as organisation', 'organisation.id', 'entrant.organisation_id')
    .leftJoin('contest_group_entrants as grouped', 'grouped.entrant_id', 'entrant.id')
    .select(['entrant.id', 'entrant.name', 'organisation.name as organisation', 'is_official', 'group_id'])
    .where('entrant.id', 'in', $.ids)
    .where('is_hidden', '=', 0)
    .where('disqualified_at', 'is', null)
    .orderBy('group_id'),
)

/** Those of them who exist and are neither hidden nor disqualified. */
export async function selectShownEntrants(db: Db, ids: string[]): Promise<ShownEntrant[]> {
  const shown = new Map<string, ShownEntrant>()
  for (const { id, name, organisation, is_official, group_id } of await selectShownWithGroups(db, { ids })) {
    const entrant: ShownEntrant = shown.get(id) ?? {
      id,
      name,
      organisation,
      is_official: is_official === 1,
      group_ids: [],
    }
    if (group_id !== null) entrant.group_ids.push(group_id)
    shown.set(id, entrant)
  }
  return [...shown.values()]
}

export async function selectEntrantIds(
  db: Db,
  { contestId, scope }: { contestId: string; scope: string },
  afterId: string,
  limit: number,
): Promise<string[]> {
  const ofContest = db.selectFrom('contest_entrants').select('id').where('contest_id', '=', contestId)
  const ofGroup = db.selectFrom('contest_group_entrants').select('entrant_id as id').where('group_id', '=', scope)
  const rows = await (scope === EVERYONE
    ? ofContest.where('id', '>', afterId).orderBy('id').limit(limit).execute()
    : ofGroup.where('entrant_id', '>', afterId).orderBy('entrant_id').limit(limit).execute())
  return rows.map((row) => row.id)
}

/** The next entrants, whether they match or not, so that a rare text reads no more at once than a common one. */
export function selectMatches(
  db: Db,
  contestId: string,
  text: string,
  afterId: string,
  limit: number,
): Promise<{ id: string; is_match: SqlBool }[]> {
  return db
    .selectFrom('contest_entrants')
    .select(['id', sql<SqlBool>`${contains('search_text', text)}`.as('is_match')])
    .where('contest_id', '=', contestId)
    .where('id', '>', afterId)
    .orderBy('id')
    .limit(limit)
    .execute()
}

const selectUnofficial = prepared((db: Db, $: { contestId: string }) =>
  db
    .selectFrom('contest_entrants')
    .select('id')
    .where('contest_id', '=', $.contestId)
    .where('is_official', '=', 0)
    .limit(1),
)

export async function hasUnofficial(db: Db, contestId: string): Promise<boolean> {
  return (await selectUnofficial(db, { contestId })).length > 0
}

export function selectGroups(db: Db, contestId: string): Promise<ContestGroup[]> {
  return db.selectFrom('contest_groups').select(['id', 'name']).where('contest_id', '=', contestId).execute()
}
