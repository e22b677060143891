import type { ProblemVisibility } from '../../../contracts/judge/problems.ts'
import type { Expectation } from '../../../contracts/verdicts.ts'
import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export interface ProblemRow {
  id: string
  slug: string
  /** Null when a command imported it: admins manage it. */
  owner_id: string | null
  /** A digest of the importer and the package, which makes importing repeatable. */
  import_key: string | null
  visibility: ProblemVisibility
  are_solutions_open: 0 | 1
  title: string
  /** JSON: the title by language. */
  titles: string
  /** The slug and every title, folded for search. */
  search_text: string
  /** JSON: a `Credit`. */
  credit: string
  /** What new submissions are judged on. */
  version: number
  /** Both change only in the transaction that changes a submission's verdict. */
  submission_count: number
  accepted_count: number
  created_at: number
}

/** Never changes, so a verdict can name what it was judged on. */
export interface ProblemVersionRow {
  problem_id: string
  version: number
  /** JSON: a `Task` whose files are keys in the file store. */
  task: string
  /** JSON: a `TaskOutline`, which is all that a page needs of the task. */
  outline: string
  /** What it adds to its owner's quota. */
  size_bytes: number
  created_at: number
}

export interface StatementRow {
  /** An edit makes a new id, under which the rendering is cached. */
  id: string
  problem_id: string
  language: string
  position: number
  format: 'markdown' | 'latex' | 'html' | 'pdf'
  /** For a PDF, the id of its file. */
  source: string
}

export interface ProblemFileRow {
  id: string
  problem_id: string
  /** Assets and statements are open to all who see the problem. */
  kind: 'asset' | 'statement' | 'solution'
  name: string
  blob_key: string
  /** What a solution deserves. */
  expected: Expectation | null
}

export interface ProblemTables {
  problems: ProblemRow
  problem_versions: ProblemVersionRow
  problem_statements: StatementRow
  problem_files: ProblemFileRow
  /** The sum of each owner's `size_bytes`. Imports take turns at this row, so that none can slip past the quota. */
  problem_quotas: { owner_id: string; used_bytes: number }
}

export const placements: Placements<ProblemTables> = {
  problems: 'unsharded',
  problem_versions: 'unsharded',
  problem_statements: 'unsharded',
  problem_files: 'unsharded',
  problem_quotas: 'unsharded',
}

const problems: Migration = {
  name: 'problems',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('problems')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('slug', key, (c) => c.notNull().unique())
      .addColumn('owner_id', key)
      .addColumn('import_key', key, (c) => c.unique())
      .addColumn('visibility', key, (c) => c.notNull())
      .addColumn('are_solutions_open', 'integer', (c) => c.notNull())
      .addColumn('title', 'text', (c) => c.notNull())
      .addColumn('titles', 'text', (c) => c.notNull())
      .addColumn('search_text', 'text', (c) => c.notNull())
      .addColumn('credit', 'text', (c) => c.notNull())
      .addColumn('version', 'integer', (c) => c.notNull())
      .addColumn('submission_count', 'integer', (c) => c.notNull())
      .addColumn('accepted_count', 'integer', (c) => c.notNull())
      .addColumn('created_at', 'bigint', (c) => c.notNull())
      .execute()
    await schema.createIndex('problems_by_owner').on('problems').column('owner_id').execute()
    await schema
      .createTable('problem_versions')
      .addColumn('problem_id', key, (c) => c.notNull().references('problems.id').onDelete('cascade'))
      .addColumn('version', 'integer', (c) => c.notNull())
      .addColumn('size_bytes', 'bigint', (c) => c.notNull())
      .addColumn('created_at', 'bigint', (c) => c.notNull())
      .addColumn('outline', 'text', (c) => c.notNull())
      .addColumn('task', 'text', (c) => c.notNull())
      .addPrimaryKeyConstraint('problem_versions_pk', ['problem_id', 'version'])
      .execute()
    await schema
      .createTable('problem_statements')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('problem_id', key, (c) => c.notNull().references('problems.id').onDelete('cascade'))
      .addColumn('language', key, (c) => c.notNull())
      .addColumn('position', 'integer', (c) => c.notNull())
      .addColumn('format', key, (c) => c.notNull())
      .addColumn('source', 'text', (c) => c.notNull())
      .addUniqueConstraint('problem_statements_by_language', ['problem_id', 'language'])
      .execute()
    await schema
      .createTable('problem_files')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('problem_id', key, (c) => c.notNull().references('problems.id').onDelete('cascade'))
      .addColumn('kind', key, (c) => c.notNull())
      .addColumn('name', 'text', (c) => c.notNull())
      .addColumn('blob_key', key, (c) => c.notNull())
      .addColumn('expected', key)
      .execute()
    await schema
      .createIndex('problem_files_by_problem')
      .on('problem_files')
      .columns(['problem_id', 'kind', 'id'])
      .execute()
    await schema
      .createTable('problem_quotas')
      .addColumn('owner_id', key, (c) => c.primaryKey().notNull())
      .addColumn('used_bytes', 'bigint', (c) => c.notNull())
      .execute()
  },
}

export const migrations: Migration[] = [problems]
