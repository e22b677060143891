import type { SubmissionStatus } from '../../../contracts/judge/submissions.ts'
import type { Verdict } from '../../../contracts/verdicts.ts'
import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export interface SubmissionRow {
  id: string
  problem_id: string
  author_id: string
  language: string
  /** The judging that counts, or the first while none has ended. */
  judging_id: string
  /** That judging's result. */
  verdict: Verdict | null
  score: number | null
  is_shared: 0 | 1
  contest_id: string | null
  assignment_id: string | null
  /** While its contest or assignment is secret, it is in no count, and only its authors and the staff know of it. */
  is_withheld: 0 | 1
  created_at: number
}

export interface JudgingRow {
  id: string
  submission_id: string
  /** From 1, in the order in which the submission's judgings were asked for. */
  number: number
  problem_version: number
  /** Nothing changes once it is `done`. */
  status: SubmissionStatus
  verdict: Verdict | null
  score: number | null
  time_ms: number | null
  memory_kb: number | null
  backend: string | null
  /** It counts for nothing, and only a contest's jury knows of it. */
  is_held: 0 | 1
  created_at: number
  finished_at: number | null
  /** JSON, which also keeps a NUL that a program printed out of the column: a `JudgingDetails`. */
  details: string | null
}

export interface SubmissionTables {
  submissions: SubmissionRow
  submission_sources: { submission_id: string; source: string }
  judgings: JudgingRow
}

export const placements: Placements<SubmissionTables> = {
  submissions: 'unsharded',
  submission_sources: 'unsharded',
  judgings: 'unsharded',
}

const submissions: Migration = {
  name: 'submissions',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    await schema
      .createTable('submissions')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('problem_id', key, (c) => c.notNull().references('problems.id'))
      .addColumn('author_id', key, (c) => c.notNull())
      .addColumn('language', key, (c) => c.notNull())
      .addColumn('judging_id', key, (c) => c.notNull())
      .addColumn('verdict', key)
      .addColumn('score', 'double precision')
      .addColumn('is_shared', 'smallint', (c) => c.notNull())
      .addColumn('contest_id', key)
      .addColumn('assignment_id', key)
      .addColumn('is_withheld', 'smallint', (c) => c.notNull().defaultTo(0))
      .addColumn('created_at', 'bigint', (c) => c.notNull())
      .execute()
    // For the filters of the lists, alone and in pairs.
    const indexes = {
      submissions_by_author: ['author_id', 'id'],
      submissions_by_problem: ['problem_id', 'id'],
      submissions_by_author_and_problem: ['author_id', 'problem_id', 'id'],
      submissions_by_verdict: ['verdict', 'id'],
      submissions_by_language: ['language', 'id'],
      submissions_by_author_and_verdict: ['author_id', 'verdict', 'id'],
      submissions_by_author_and_language: ['author_id', 'language', 'id'],
      submissions_by_problem_and_verdict: ['problem_id', 'verdict', 'id'],
      submissions_by_problem_and_language: ['problem_id', 'language', 'id'],
      submissions_by_verdict_and_language: ['verdict', 'language', 'id'],
      submissions_by_sharing: ['is_shared', 'id'],
      submissions_by_sharing_and_author: ['is_shared', 'author_id', 'id'],
      submissions_by_sharing_and_problem: ['is_shared', 'problem_id', 'id'],
    }
    for (const [name, columns] of Object.entries(indexes)) {
      await schema.createIndex(name).on('submissions').columns(columns).execute()
    }
    await schema
      .createIndex('submissions_by_contest')
      .on('submissions')
      .columns(['contest_id', 'is_withheld', 'id'])
      .where('contest_id', 'is not', null)
      .execute()
    const courseIndexes = {
      submissions_by_assignment: ['assignment_id', 'id'],
      submissions_by_assignment_and_author: ['assignment_id', 'author_id', 'id'],
      submissions_by_assignment_and_secrecy: ['assignment_id', 'is_withheld', 'id'],
    }
    for (const [name, columns] of Object.entries(courseIndexes)) {
      const index = schema.createIndex(name).on('submissions').columns(columns)
      await index.where('assignment_id', 'is not', null).execute()
    }
    await schema
      .createTable('submission_sources')
      .addColumn('submission_id', key, (c) => c.primaryKey().notNull().references('submissions.id').onDelete('cascade'))
      .addColumn('source', 'text', (c) => c.notNull())
      .execute()
    await schema
      .createTable('judgings')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('submission_id', key, (c) => c.notNull().references('submissions.id').onDelete('cascade'))
      .addColumn('number', 'integer', (c) => c.notNull())
      .addColumn('problem_version', 'integer', (c) => c.notNull())
      .addColumn('status', key, (c) => c.notNull())
      .addColumn('verdict', key)
      .addColumn('score', 'double precision')
      .addColumn('time_ms', 'integer')
      .addColumn('memory_kb', 'integer')
      .addColumn('backend', 'text')
      .addColumn('is_held', 'smallint', (c) => c.notNull())
      .addColumn('created_at', 'bigint', (c) => c.notNull())
      .addColumn('finished_at', 'bigint')
      .addColumn('details', 'text')
      .execute()
    await schema
      .createIndex('judgings_by_submission')
      .unique()
      .on('judgings')
      .columns(['submission_id', 'number'])
      .execute()
  },
}

export const migrations: Migration[] = [submissions]
