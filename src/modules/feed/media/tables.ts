import { sql } from 'kysely'
import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export type ImageKind = 'post' | 'avatar'

export interface ImageRow {
  owner_id: string
  id: string
  kind: ImageKind
  /** Only ever moves to the right. */
  state: 'loose' | 'used' | 'discarded'
  post_id: string | null
  width: number
  height: number
  full_key: string
  preview_key: string
  /** What it counts against the quota. */
  size_bytes: number
  created_at: number
  alt: string
}

export interface MediaTables {
  images: ImageRow
  image_usage: { owner_id: string; size_bytes: number }
}

export const placements: Placements<MediaTables> = {
  images: { key: 'owner_id', group: 'author' },
  image_usage: { key: 'owner_id', group: 'author' },
}

export const migrations: Migration[] = [
  {
    name: 'media',
    oldestVersion: '0.1.0',
    async up({ schema }, { key, clustered }) {
      await schema
        .createTable('images')
        .addColumn('owner_id', key, (c) => c.notNull())
        .addColumn('id', key, (c) => c.notNull())
        .addColumn('kind', key, (c) => c.notNull())
        .addColumn('state', key, (c) => c.notNull())
        .addColumn('post_id', key)
        .addColumn('width', 'integer', (c) => c.notNull())
        .addColumn('height', 'integer', (c) => c.notNull())
        .addColumn('full_key', 'text', (c) => c.notNull())
        .addColumn('preview_key', 'text', (c) => c.notNull())
        .addColumn('size_bytes', 'integer', (c) => c.notNull())
        .addColumn('created_at', 'bigint', (c) => c.notNull())
        .addColumn('alt', 'text', (c) => c.notNull())
        .addPrimaryKeyConstraint('images_pk', ['owner_id', 'id'])
        .execute()
      await schema
        .createIndex('images_unused')
        .on('images')
        .column('created_at')
        .where(sql.ref('state'), '<>', 'used')
        .execute()

      await schema
        .createTable('image_usage')
        .addColumn('owner_id', key, (c) => c.primaryKey().notNull())
        .addColumn('size_bytes', 'bigint', (c) => c.notNull())
        .modifyEnd(clustered)
        .execute()
    },
  },
]
