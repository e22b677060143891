import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import type { ChangeKind, ChangeRow } from './tables.ts'

type Db = Sql<JudgeTables>

const SLICE_ROWS = 500

/** The objects that can be deleted while they carry another system's id. */
const TABLE_OF: Partial<Record<ChangeKind, 'contest_groups' | 'contest_organisations' | 'contest_entrants'>> = {
  group: 'contest_groups',
  organisation: 'contest_organisations',
  entrant: 'contest_entrants',
}

/**
 * Notes for the event feed that these objects were added, changed or deleted. The caller holds the contest, so no
 * position can commit after a greater one.
 */
export async function logChanges(tx: Db, contestId: string, kind: ChangeKind, ids: string[]): Promise<void> {
  const distinct = [...new Set(ids)]
  let position = await findLastPosition(tx, contestId)
  for (let from = 0; from < distinct.length; from += SLICE_ROWS) {
    const slice = distinct.slice(from, from + SLICE_ROWS)
    const externalIds = await selectExternalIds(tx, kind, slice)
    const rows = slice.map((id) => ({
      ...{ contest_id: contestId, kind, object_id: id },
      ...{ external_id: externalIds.get(id) ?? null, position: ++position },
    }))
    await tx
      .insertInto('contest_changes')
      .values(rows)
      .onConflict((conflict) =>
        conflict.columns(['contest_id', 'kind', 'object_id']).doUpdateSet((eb) => ({
          position: eb.ref('excluded.position'),
          external_id: eb.fn.coalesce('excluded.external_id', 'contest_changes.external_id'),
        })),
      )
      .execute()
  }
}

async function selectExternalIds(db: Db, kind: ChangeKind, ids: string[]): Promise<Map<string, string | null>> {
  const table = TABLE_OF[kind]
  const rows = table ? await db.selectFrom(table).select(['id', 'external_id']).where('id', 'in', ids).execute() : []
  return new Map(rows.map((row) => [row.id, row.external_id]))
}

export async function findLastPosition(db: Db, contestId: string): Promise<number> {
  const changes = db.selectFrom('contest_changes').select('position').where('contest_id', '=', contestId)
  return (await changes.orderBy('position', 'desc').limit(1).executeTakeFirst())?.position ?? 0
}

/** Of every kind, oldest first. */
export function selectChanges(db: Db, contestId: string, after: number, limit: number): Promise<ChangeRow[]> {
  const changes = db.selectFrom('contest_changes').selectAll().where('contest_id', '=', contestId)
  return changes.where('position', '>', after).orderBy('position').limit(limit).execute()
}
