import type { Sql } from '../../../../platform/db/database.ts'
import type { JudgeTables } from '../../tables.ts'
import { inSlices } from './bulk-store.ts'
import type { EntrantRow, EntrantTables } from './tables.ts'

type Db = Sql<JudgeTables>

/** By the id that CLICS knows them by: the one they came with, or else their own. */
export async function selectByClicsId<Table extends 'contest_entrants' | 'contest_groups' | 'contest_organisations'>(
  db: Db,
  table: Table,
  contestId: string,
  clicsIds: string[],
): Promise<Map<string, EntrantTables[Table]>> {
  const found = new Map<string, EntrantTables[Table]>()
  const ofContest = db
    .selectFrom(table as 'contest_groups')
    .selectAll()
    .where('contest_id', '=', contestId)
  await inSlices([...new Set(clicsIds)], async (ids) => {
    const rows = [
      ...(await ofContest.where('id', 'in', ids).execute()),
      ...(await ofContest.where('external_id', 'in', ids).execute()),
    ]
    for (const row of rows) found.set(row.external_id ?? row.id, row as EntrantTables[Table])
  })
  return found
}

const IMPORTED = ['name', 'search_text', 'icpc_id', 'organisation_id', 'is_hidden', 'room', 'seat'] as const

export function upsertEntrants(db: Db, rows: EntrantRow[]): Promise<void> {
  return inSlices(rows, (slice) =>
    db
      .insertInto('contest_entrants')
      .values(slice)
      .onConflict((c) =>
        c
          .column('id')
          .doUpdateSet((eb) => Object.fromEntries(IMPORTED.map((name) => [name, eb.ref(`excluded.${name}`)]))),
      )
      .execute(),
  )
}
