import type { Migration } from '../../../../platform/db/migrations.ts'
import type { Placements } from '../../../../platform/db/placement.ts'

/** One message: a question, an answer or an announcement. With neither entrant it is for everyone. */
export interface ClarificationRow {
  id: string
  contest_id: string
  external_id: string | null
  /** Rises within a contest in the order of commits, which ids from several processes do not. Never shown. */
  position: number
  contest_problem_id: string | null
  /** Set on a question. */
  from_entrant_id: string | null
  /** Set on what the jury tells one entrant. */
  to_entrant_id: string | null
  /** The question, which only its asker and the jury may read. */
  reply_to_id: string | null
  /** On an answer: the question as the answer's readers see it. */
  quoted_text: string | null
  author_id: string | null
  text: string
  /** On a question: the time of its first answer. */
  answered_at: number | null
  created_at: number
}

export interface ReadMarkRow {
  contest_id: string
  user_id: string
  position: number
}

/** Only what runners have done is stored. Which balloons are due follows from the runs. */
export interface BalloonRow {
  entrant_id: string
  contest_problem_id: string
  contest_id: string
  state: 'claimed' | 'delivered'
  runner_id: string
  changed_at: number
}

export interface DeskTables {
  contest_clarifications: ClarificationRow
  contest_read_marks: ReadMarkRow
  contest_balloons: BalloonRow
}

export const placements: Placements<DeskTables> = {
  contest_clarifications: 'unsharded',
  contest_read_marks: 'unsharded',
  contest_balloons: 'unsharded',
}

const desk: Migration = {
  name: 'contest-desk',
  oldestVersion: '0.1.0',
  async up({ schema }, { key }) {
    const ofContest = (table: string) =>
      schema
        .createTable(table)
        .addColumn('contest_id', key, (c) => c.notNull().references('contests.id').onDelete('cascade'))
    await ofContest('contest_clarifications')
      .addColumn('id', key, (c) => c.primaryKey().notNull())
      .addColumn('external_id', key)
      .addColumn('position', 'integer', (c) => c.notNull())
      .addColumn('contest_problem_id', key, (c) => c.references('contest_problems.id').onDelete('cascade'))
      .addColumn('from_entrant_id', key, (c) => c.references('contest_entrants.id').onDelete('cascade'))
      .addColumn('to_entrant_id', key, (c) => c.references('contest_entrants.id').onDelete('cascade'))
      .addColumn('reply_to_id', key, (c) => c.references('contest_clarifications.id').onDelete('set null'))
      .addColumn('quoted_text', 'text')
      .addColumn('author_id', key)
      .addColumn('text', 'text', (c) => c.notNull())
      .addColumn('answered_at', 'bigint')
      .addColumn('created_at', 'bigint', (c) => c.notNull())
      .addUniqueConstraint('contest_clarifications_position', ['contest_id', 'position'])
      .execute()
    for (const column of ['contest_problem_id', 'from_entrant_id', 'to_entrant_id', 'reply_to_id', 'author_id']) {
      await schema
        .createIndex(`contest_clarifications_by_${column}`)
        .on('contest_clarifications')
        .column(column)
        .execute()
    }
    await ofContest('contest_read_marks')
      .addColumn('user_id', key, (c) => c.notNull())
      .addColumn('position', 'integer', (c) => c.notNull())
      .addPrimaryKeyConstraint('contest_read_marks_key', ['contest_id', 'user_id'])
      .execute()
    await ofContest('contest_balloons')
      .addColumn('entrant_id', key, (c) => c.notNull().references('contest_entrants.id').onDelete('cascade'))
      .addColumn('contest_problem_id', key, (c) => c.notNull().references('contest_problems.id').onDelete('cascade'))
      .addColumn('state', key, (c) => c.notNull())
      .addColumn('runner_id', key, (c) => c.notNull())
      .addColumn('changed_at', 'bigint', (c) => c.notNull())
      .addPrimaryKeyConstraint('contest_balloons_key', ['entrant_id', 'contest_problem_id'])
      .execute()
    await schema
      .createIndex('contest_balloons_by_contest')
      .on('contest_balloons')
      .columns(['contest_id', 'changed_at'])
      .execute()
  },
}

export const migrations: Migration[] = [desk]
