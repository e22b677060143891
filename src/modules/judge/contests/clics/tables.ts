import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

/** `contest` covers its state, problems, languages and awards. */
export type ChangeKind = 'contest' | 'group' | 'organisation' | 'entrant' | 'run' | 'verdict' | 'clarification'

/** The latest change of one object, so the log is never longer than the list of all that the contest ever held. */
export interface ChangeRow {
  contest_id: string
  kind: ChangeKind
  object_id: string
  /** Outlives the object, so that the feed can name what was deleted. */
  external_id: string | null
  /** Rises within a contest, in the order of commits. */
  position: number
}

export interface ClicsTables {
  contest_changes: ChangeRow
}

export const placements: Placements<ClicsTables> = { contest_changes: 'unsharded' }

const changes: Migration = {
  name: 'contest-changes',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('contest_changes')
      .addColumn('contest_id', key, (c) => c.notNull().references('contests.id').onDelete('cascade'))
      .addColumn('kind', key, (c) => c.notNull())
      .addColumn('object_id', key, (c) => c.notNull())
      .addColumn('external_id', key)
      .addColumn('position', 'bigint', (c) => c.notNull())
      .addPrimaryKeyConstraint('contest_changes_key', ['contest_id', 'kind', 'object_id'])
      .execute()
    const indexes = [
      ['contest_changes', 'position'],
      ['contest_runs', 'language'],
      ['contest_runs', 'external_id'],
    ] as const
    for (const [table, column] of indexes) {
      await schema.createIndex(`${table}_by_${column}`).on(table).columns(['contest_id', column]).execute()
    }
  },
}

export const migrations: Migration[] = [changes]
