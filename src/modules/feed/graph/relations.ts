import { sql } from 'kysely'
import type { Sql } from '../../../platform/db/database.ts'
import { prepared } from '../../../platform/db/prepared.ts'
import type { FeedTables } from '../schema.ts'
import type { RelationKind } from './tables.ts'

type Db = Sql<FeedTables>

/** Anyone may be blocked by any number of people, so the whole list is never read. */
const MAX_EXCLUDED = 10_000

export interface Tie {
  other_id: string
  kind: RelationKind | 'following'
}

export interface Relations {
  /** A request that waits is no follow. */
  followed: Set<string>
  /** Either way. */
  blocked: Set<string>
  muted: Set<string>
  /** The follow ended lately. */
  unfollowed: Set<string>
}

const tiesOf = prepared((db: Db, $: { viewerId: string; ids: string[] }) =>
  db
    .selectFrom('following')
    .select(['author_id as other_id', sql.lit<Tie['kind']>('following').as('kind')])
    .where('follower_id', '=', $.viewerId)
    .where('author_id', 'in', $.ids)
    .unionAll(
      db
        .selectFrom('relations')
        .select(['other_id', 'kind'])
        .where('user_id', '=', $.viewerId)
        .where('other_id', 'in', $.ids),
    ),
)

/** One statement on the viewer's shard, so a block and the follow that it ended are never seen half changed. */
export async function findTies(db: Db, viewerId: string | undefined, ids: string[]): Promise<Tie[]> {
  return viewerId === undefined || ids.length === 0 ? [] : tiesOf(db, { viewerId, ids })
}

export function tiedBy(ties: Tie[], ...kinds: Tie['kind'][]): Set<string> {
  return new Set(ties.filter((tie) => kinds.includes(tie.kind)).map((tie) => tie.other_id))
}

/** What the viewer is to each of these people. A guest is nothing to anyone. */
export async function readRelations(db: Db, viewerId: string | undefined, ids: string[]): Promise<Relations> {
  const ties = await findTies(db, viewerId, ids)
  return {
    followed: tiedBy(ties, 'following'),
    blocked: tiedBy(ties, 'blocking', 'blocked_by'),
    muted: tiedBy(ties, 'muting'),
    unfollowed: tiedBy(ties, 'unfollowed'),
  }
}

const excludedBy = prepared((db: Db, $: { viewerId: string }) =>
  db
    .selectFrom('relations')
    .select('other_id')
    .where('user_id', '=', $.viewerId)
    .where('kind', 'in', ['blocking', 'blocked_by', 'muting', 'unfollowed'])
    .limit(MAX_EXCLUDED),
)

/** Whom never to recommend: blocked either way, muted or lately unfollowed. Cut at a bound; `readRelations` is exact. */
export async function listExcluded(db: Db, viewerId: string): Promise<Set<string>> {
  const rows = await excludedBy(db, { viewerId })
  return new Set(rows.map((row) => row.other_id))
}

/** False when the recipient has muted the sender, or a block stands between them. */
export async function mayNotify(db: Db, recipientId: string, senderId: string): Promise<boolean> {
  const { blocked, muted } = await readRelations(db, recipientId, [senderId])
  return blocked.size + muted.size === 0
}
