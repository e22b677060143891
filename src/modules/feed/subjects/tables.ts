import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

/** Lists the posts that people wrote about a subject. It decides nothing about who may read them. */
export interface SubjectPostRow {
  subject: string
  id: string
  author_id: string
}

export interface SubjectTables {
  subject_posts: SubjectPostRow
}

/** Subjects are the judge's, whose tables are not sharded either. */
export const placements: Placements<SubjectTables> = { subject_posts: 'unsharded' }

export const migrations: Migration[] = [
  {
    name: 'subject posts',
    oldestVersion: '0.1.0',
    async up({ schema }, { key, clustered }) {
      await schema
        .createTable('subject_posts')
        .addColumn('subject', key, (c) => c.notNull())
        .addColumn('id', key, (c) => c.notNull())
        .addColumn('author_id', key, (c) => c.notNull())
        .addPrimaryKeyConstraint('subject_posts_pk', ['subject', 'id'])
        .modifyEnd(clustered)
        .execute()
      await schema
        .createIndex('subject_posts_by_author')
        .on('subject_posts')
        .columns(['author_id', 'subject', 'id'])
        .execute()
    },
  },
]
