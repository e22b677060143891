import type { CreateTableBuilder } from 'kysely'
import type { ProblemVisibility } from '../../../contracts/judge/problems.ts'
import type { ProblemVersion } from '../../../contracts/judge/setting.ts'
import type { Expectation } from '../../../contracts/verdicts.ts'
import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

/** A problem's place in a contest or an assignment. */
export interface Loan {
  is_borrowed: 0 | 1
}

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
  /** The slug, every title and the tags, folded for search. */
  search_text: string
  /** JSON: a `Credit`. */
  credit: string
  difficulty: number | null
  /** What new submissions are judged on. */
  version: number
  /** Of that version. */
  test_count: number
  /** Rises with every edit, so that one made on stale content is refused. */
  revision: number
  /** What it takes of its owner's quota: the files of every version, and those that it has now. */
  size_bytes: number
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
  /** JSON: the size in bytes of each file of the task, by its key. */
  file_sizes: string
  change: ProblemVersion['change']
  author_id: string | null
  created_at: number
}

export interface StatementRow {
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
  size_bytes: number
  /** What a solution deserves. */
  expected: Expectation | null
  /** JSON: the `rules` and the `language` that a package states for a solution. */
  terms: string | null
}

/** One solution in a problem's newest verification. */
export interface SolutionCheckRow {
  id: string
  problem_id: string
  version: number
  /** JSON: a `PackagedSolution` whose file is a key, as it was when the verification began. */
  solution: string
  is_done: 0 | 1
  /** JSON: a `SolutionCheck`. */
  report: string
  created_at: number
}

export interface ProblemTables {
  problems: ProblemRow
  problem_versions: ProblemVersionRow
  problem_statements: StatementRow
  problem_files: ProblemFileRow
  /** `folded` is what a filter matches. */
  problem_tags: { problem_id: string; folded: string; name: string; position: number }
  solution_checks: SolutionCheckRow
  /** The sum of each owner's `size_bytes`. Imports and edits take turns at this row, so that none can slip past the quota. */
  problem_quotas: { owner_id: string; used_bytes: number }
}

export const placements: Placements<ProblemTables> = {
  problems: 'unsharded',
  problem_versions: 'unsharded',
  problem_statements: 'unsharded',
  problem_files: 'unsharded',
  problem_tags: 'unsharded',
  solution_checks: 'unsharded',
  problem_quotas: 'unsharded',
}

const problems: Migration = {
  name: 'problems',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    const ofProblem = (table: string): CreateTableBuilder<string, 'problem_id'> =>
      schema
        .createTable(table)
        .addColumn('problem_id', key, (c) => c.notNull().references('problems.id').onDelete('cascade'))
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
      .addColumn('difficulty', 'integer')
      .addColumn('test_count', 'integer', (c) => c.notNull())
      .addColumn('revision', 'integer', (c) => c.notNull())
      .addColumn('size_bytes', 'bigint', (c) => c.notNull())
      .addColumn('submission_count', 'integer', (c) => c.notNull())
      .addColumn('accepted_count', 'integer', (c) => c.notNull())
      .addColumn('created_at', 'bigint', (c) => c.notNull())
      .execute()
    await schema.createIndex('problems_by_owner').on('problems').column('owner_id').execute()
    await ofProblem('problem_versions')
      .addColumn('version', 'integer', (c) => c.notNull())
      .addColumn('change', key, (c) => c.notNull())
      .addColumn('author_id', key)
      .addColumn('created_at', 'bigint', (c) => c.notNull())
      .addColumn('outline', 'text', (c) => c.notNull())
      .addColumn('file_sizes', 'text', (c) => c.notNull())
      .addColumn('task', 'text', (c) => c.notNull())
      .addPrimaryKeyConstraint('problem_versions_pk', ['problem_id', 'version'])
      .execute()
    await ofProblem('problem_statements')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('language', key, (c) => c.notNull())
      .addColumn('position', 'integer', (c) => c.notNull())
      .addColumn('format', key, (c) => c.notNull())
      .addColumn('source', 'text', (c) => c.notNull())
      .addUniqueConstraint('problem_statements_by_language', ['problem_id', 'language'])
      .execute()
    await ofProblem('problem_files')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('kind', key, (c) => c.notNull())
      .addColumn('name', 'text', (c) => c.notNull())
      .addColumn('blob_key', key, (c) => c.notNull())
      .addColumn('size_bytes', 'bigint', (c) => c.notNull())
      .addColumn('expected', key)
      .addColumn('terms', 'text')
      .execute()
    await schema
      .createIndex('problem_files_by_problem')
      .on('problem_files')
      .columns(['problem_id', 'kind', 'id'])
      .execute()
    await ofProblem('problem_tags')
      .addColumn('folded', key, (c) => c.notNull())
      .addColumn('name', 'text', (c) => c.notNull())
      .addColumn('position', 'integer', (c) => c.notNull())
      .addPrimaryKeyConstraint('problem_tags_pk', ['problem_id', 'folded'])
      .execute()
    await schema.createIndex('problem_tags_by_tag').on('problem_tags').columns(['folded', 'problem_id']).execute()
    await ofProblem('solution_checks')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('version', 'integer', (c) => c.notNull())
      .addColumn('is_done', 'integer', (c) => c.notNull())
      .addColumn('created_at', 'bigint', (c) => c.notNull())
      .addColumn('solution', 'text', (c) => c.notNull())
      .addColumn('report', 'text', (c) => c.notNull())
      .execute()
    await schema.createIndex('solution_checks_by_problem').on('solution_checks').columns(['problem_id', 'id']).execute()
    await schema
      .createTable('problem_quotas')
      .addColumn('owner_id', key, (c) => c.primaryKey().notNull())
      .addColumn('used_bytes', 'bigint', (c) => c.notNull())
      .execute()
  },
}

export const migrations: Migration[] = [problems]
