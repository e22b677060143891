import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

export interface BoardRow {
  contest_id: string
  /** Counts the changes to its entrants' rows, in the order of their commits. */
  version: number
}

/** Where an entrant is filed in the sorted sets. It holds no score, and outlives the entrant. */
export interface PlaceRow {
  contest_id: string
  entrant_id: string
  /** A group's id, or empty for the whole contest. */
  scope: string
  /** Its member in the sets, which holds its name. */
  member: string
  /** 0 once the entrant has left this place, which the sets must still learn. */
  is_current: 0 | 1
  /** The board's version at the last change to this place. */
  version: number
}

export interface BoardTables {
  contest_boards: BoardRow
  contest_places: PlaceRow
}

export const placements: Placements<BoardTables> = { contest_boards: 'unsharded', contest_places: 'unsharded' }

const boards: Migration = {
  name: 'contest-boards',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('contest_boards')
      .addColumn('contest_id', key, (c) => c.primaryKey().notNull().references('contests.id').onDelete('cascade'))
      .addColumn('version', 'bigint', (c) => c.notNull())
      .execute()
    await schema
      .createTable('contest_places')
      .addColumn('contest_id', key, (c) => c.notNull().references('contests.id').onDelete('cascade'))
      .addColumn('entrant_id', key, (c) => c.notNull())
      .addColumn('scope', key, (c) => c.notNull())
      .addColumn('member', key, (c) => c.notNull())
      .addColumn('is_current', 'smallint', (c) => c.notNull())
      .addColumn('version', 'bigint', (c) => c.notNull())
      .addPrimaryKeyConstraint('contest_places_key', ['entrant_id', 'scope', 'member'])
      .execute()
    const indexes = [
      ['contest_places_by_version', 'contest_places', ['contest_id', 'scope', 'version', 'member']],
      ['contest_places_by_state', 'contest_places', ['contest_id', 'is_current']],
      ['contest_entrants_by_status', 'contest_entrants', ['contest_id', 'is_official']],
    ] as const
    for (const [name, table, columns] of indexes) {
      await schema
        .createIndex(name)
        .on(table)
        .columns([...columns])
        .execute()
    }
  },
}

export const migrations: Migration[] = [boards]
