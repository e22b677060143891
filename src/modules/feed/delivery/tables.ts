import { sql } from 'kysely'
import type { Migration } from '../../../platform/db/migrations.ts'
import type { Placements } from '../../../platform/db/placement.ts'

export type Mode = 'push' | 'pull'

/** An author who has posted for followers. Every change of their deliveries holds this row first. */
export interface SenderRow {
  author_id: string
  mode: Mode
  /** Raised by each switch, so that a slice which was planned before it writes nothing. */
  mode_version: number
  switched_at: number
  /** Posts, each of which counts for less as it ages, as of `posted_at`. */
  recent_posts: number
  posted_at: number
  /** Only the fan-out job that carries this number may act. */
  turn: number
  /** When that job was queued. Null while the author has none. */
  queued_at: number | null
  /** The newest post that readers must pull, if there is one. */
  newest_unpushed_id: string | null
}

/** One for each live post that followers may read. */
export interface DeliveryRow {
  author_id: string
  post_id: string
  /** The post's version when it was opened to followers. */
  version: number
  /** Readers pull whatever is not `pushed`. That covers large authors, a slow queue and a switch in either direction. */
  state: 'waiting' | 'pulled' | 'pushed'
  /** The last follower that the fan-out has passed. Empty before its first slice. */
  position: string
  /** How many it has passed. */
  reached: number
  /** How many there were when it began. */
  audience_size: number
  requested_at: number
}

/** A follow whose follower is active. Only these get pushes. */
export interface AudienceRow {
  author_id: string
  viewer_id: string
}

/** No row means an idle inbox. Whatever starts or ends a reader's pushes holds this row first. */
export interface InboxRow {
  viewer_id: string
  /** Only a `ready` inbox is read. */
  state: 'idle' | 'building' | 'ready'
  /** Raised whenever the inbox is given up, so that a read which spans that notices. */
  epoch: number
  /** The inbox is complete only for posts after this id. Within an epoch it never falls. */
  floor_id: string
  /** The reader's last visit, to within a day. */
  read_at: number
  /** When it was last compared with the follows and their posts. Null when idle. */
  checked_at: number | null
}

export interface InboxEntryRow {
  viewer_id: string
  post_id: string
  author_id: string
}

/** A new follow whose author's earlier posts are not in the inbox yet. The reader pulls them meanwhile. */
export type BackfillRow = AudienceRow

export interface DeliveryTables {
  senders: SenderRow
  deliveries: DeliveryRow
  audiences: AudienceRow
  inboxes: InboxRow
  inbox_entries: InboxEntryRow
  backfills: BackfillRow
}

export const placements: Placements<DeliveryTables> = {
  senders: { key: 'author_id', group: 'author' },
  deliveries: { key: 'author_id', group: 'author' },
  audiences: { key: 'author_id', group: 'author' },
  inboxes: { key: 'viewer_id', group: 'viewer' },
  inbox_entries: { key: 'viewer_id', group: 'viewer' },
  backfills: { key: 'viewer_id', group: 'viewer' },
}

export const migrations: Migration[] = [
  {
    name: 'delivery',
    oldestVersion: '0.1.0',
    async up({ schema }, { key, clustered }) {
      await schema
        .createTable('senders')
        .addColumn('author_id', key, (c) => c.primaryKey().notNull())
        .addColumn('mode', key, (c) => c.notNull())
        .addColumn('mode_version', 'integer', (c) => c.notNull())
        .addColumn('switched_at', 'bigint', (c) => c.notNull())
        .addColumn('recent_posts', 'double precision', (c) => c.notNull())
        .addColumn('posted_at', 'bigint', (c) => c.notNull())
        .addColumn('turn', 'bigint', (c) => c.notNull())
        .addColumn('queued_at', 'bigint')
        .addColumn('newest_unpushed_id', key)
        .modifyEnd(clustered)
        .execute()
      for (const column of ['newest_unpushed_id', 'queued_at']) {
        await schema
          .createIndex(`senders_by_${column}`)
          .on('senders')
          .columns([column, 'author_id'])
          .where(sql.ref(column), 'is not', null)
          .execute()
      }
      await schema
        .createIndex('senders_pulled')
        .on('senders')
        .column('author_id')
        .where(sql.ref('mode'), '=', 'pull')
        .execute()

      await schema
        .createTable('deliveries')
        .addColumn('author_id', key, (c) => c.notNull())
        .addColumn('post_id', key, (c) => c.notNull())
        .addColumn('version', 'integer', (c) => c.notNull())
        .addColumn('state', key, (c) => c.notNull())
        .addColumn('position', key, (c) => c.notNull())
        .addColumn('reached', 'integer', (c) => c.notNull())
        .addColumn('audience_size', 'integer', (c) => c.notNull())
        .addColumn('requested_at', 'bigint', (c) => c.notNull())
        .addPrimaryKeyConstraint('deliveries_pk', ['author_id', 'post_id'])
        .modifyEnd(clustered)
        .execute()
      // With every column that their queries name: SQLite would otherwise prefer to walk the primary key.
      await schema
        .createIndex('deliveries_unpushed')
        .on('deliveries')
        .columns(['author_id', 'post_id', 'state'])
        .where(sql.ref('state'), '!=', 'pushed')
        .execute()
      await schema
        .createIndex('deliveries_waiting')
        .on('deliveries')
        .columns(['author_id', 'post_id', 'state', 'version', 'position', 'reached', 'audience_size', 'requested_at'])
        .where(sql.ref('state'), '=', 'waiting')
        .execute()

      await schema
        .createTable('audiences')
        .addColumn('author_id', key, (c) => c.notNull())
        .addColumn('viewer_id', key, (c) => c.notNull())
        .addPrimaryKeyConstraint('audiences_pk', ['author_id', 'viewer_id'])
        .modifyEnd(clustered)
        .execute()

      await schema
        .createTable('inboxes')
        .addColumn('viewer_id', key, (c) => c.primaryKey().notNull())
        .addColumn('state', key, (c) => c.notNull())
        .addColumn('epoch', 'integer', (c) => c.notNull())
        .addColumn('floor_id', key, (c) => c.notNull())
        .addColumn('read_at', 'bigint', (c) => c.notNull())
        .addColumn('checked_at', 'bigint')
        .modifyEnd(clustered)
        .execute()
      await schema
        .createIndex('inboxes_by_check')
        .on('inboxes')
        .column('checked_at')
        .where(sql.ref('checked_at'), 'is not', null)
        .execute()

      await schema
        .createTable('inbox_entries')
        .addColumn('viewer_id', key, (c) => c.notNull())
        .addColumn('post_id', key, (c) => c.notNull())
        .addColumn('author_id', key, (c) => c.notNull())
        .addPrimaryKeyConstraint('inbox_entries_pk', ['viewer_id', 'post_id'])
        .modifyEnd(clustered)
        .execute()

      await schema
        .createTable('backfills')
        .addColumn('viewer_id', key, (c) => c.notNull())
        .addColumn('author_id', key, (c) => c.notNull())
        .addPrimaryKeyConstraint('backfills_pk', ['viewer_id', 'author_id'])
        .modifyEnd(clustered)
        .execute()
    },
  },
]
