import type { SimilarityCheck } from '../../../contracts/judge/similarity.ts'
import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export type SubjectKind = 'assignment' | 'contest'

export interface CheckRow {
  id: string
  kind: SubjectKind
  /** The assignment or the contest. Null once a newer check has replaced it, until it is pruned. */
  subject_id: string | null
  status: SimilarityCheck['status']
  progress: number
  started_at: number
  finished_at: number | null
}

/** One problem of a check, which is what one job does. `placed_id` is its id in the assignment or the contest. */
export interface PartRow {
  check_id: string
  placed_id: string
  position: number
  /** Null until it is done. */
  compared_count: number | null
  pair_count: number | null
  is_cut: 0 | 1
  /** JSON: the prints that did not count, so that a pair is marked as it was scored. */
  ignored: string
}

export interface PairRow {
  id: string
  check_id: string
  placed_id: string
  per_mille: number
  /** Submissions, the earlier first. */
  first_id: string
  second_id: string
  /** Students or entrants. */
  first_author_id: string
  second_author_id: string
}

export interface TemplateRow {
  placed_id: string
  /** One of these two repeats `placed_id`, so that the row goes with its problem. */
  assignment_problem_id: string | null
  contest_problem_id: string | null
  /** JSON: the `language` of each. */
  languages: string
  /** JSON: a list of `{language, source}`. */
  templates: string
}

export interface SimilarityTables {
  similarity_checks: CheckRow
  similarity_parts: PartRow
  similarity_pairs: PairRow
  similarity_templates: TemplateRow
}

export const placements: Placements<SimilarityTables> = {
  similarity_checks: 'unsharded',
  similarity_parts: 'unsharded',
  similarity_pairs: 'unsharded',
  similarity_templates: 'unsharded',
}

const similarity: Migration = {
  name: 'similarity',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('similarity_checks')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('kind', key, (c) => c.notNull())
      .addColumn('subject_id', key, (c) => c.unique())
      .addColumn('status', key, (c) => c.notNull())
      .addColumn('progress', 'double precision', (c) => c.notNull())
      .addColumn('started_at', 'bigint', (c) => c.notNull())
      .addColumn('finished_at', 'bigint')
      .execute()
    const ofCheck = (table: string) =>
      schema
        .createTable(table)
        .addColumn('check_id', key, (c) => c.notNull().references('similarity_checks.id').onDelete('cascade'))
        .addColumn('placed_id', key, (c) => c.notNull())
    await ofCheck('similarity_parts')
      .addColumn('position', 'integer', (c) => c.notNull())
      .addColumn('compared_count', 'integer')
      .addColumn('pair_count', 'integer')
      .addColumn('is_cut', 'smallint', (c) => c.notNull())
      .addColumn('ignored', 'text', (c) => c.notNull())
      .addPrimaryKeyConstraint('similarity_parts_key', ['check_id', 'placed_id'])
      .execute()
    await ofCheck('similarity_pairs')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('per_mille', 'integer', (c) => c.notNull())
      .addColumn('first_id', key, (c) => c.notNull())
      .addColumn('second_id', key, (c) => c.notNull())
      .addColumn('first_author_id', key, (c) => c.notNull())
      .addColumn('second_author_id', key, (c) => c.notNull())
      .execute()
    await schema
      .createIndex('similarity_pairs_by_score')
      .on('similarity_pairs')
      .columns(['check_id', 'per_mille', 'id'])
      .execute()
    await schema
      .createTable('similarity_templates')
      .addColumn('placed_id', key, (c) => c.primaryKey().notNull())
      .addColumn('assignment_problem_id', key, (c) =>
        c.unique().references('assignment_problems.id').onDelete('cascade'),
      )
      .addColumn('contest_problem_id', key, (c) => c.unique().references('contest_problems.id').onDelete('cascade'))
      .addColumn('languages', 'text', (c) => c.notNull())
      .addColumn('templates', 'text', (c) => c.notNull())
      .execute()
  },
}

export const migrations: Migration[] = [similarity]
