import type { Sql } from '../../../platform/db/database.ts'
import { prepared } from '../../../platform/db/prepared.ts'
import { ID_LENGTH } from '../../../platform/ids.ts'
import type { FeedContext } from '../context.ts'
import { listExcluded } from '../graph/relations.ts'
import type { FeedTables } from '../schema.ts'
import { countUp } from './order.ts'
import { fadedAffinity } from './ranker.ts'
import { IMPRESSIONS_KEPT_MS } from './tables.ts'

type Db = Sql<FeedTables>

/** What a viewer has done lately. */
export interface History {
  /** By author. */
  affinities: ReadonlyMap<string, number>
  /** By author. */
  dismissals: ReadonlyMap<string, number>
  /** Authors who are muted, blocked or lately unfollowed. */
  excluded: ReadonlySet<string>
  /** Ids of posts. */
  dismissed: ReadonlySet<string>
  seen: ReadonlySet<string>
}

export const NO_HISTORY: History = {
  affinities: new Map(),
  dismissals: new Map(),
  excluded: new Set(),
  dismissed: new Set(),
  seen: new Set(),
}

const AFFINITIES = 200
const DISMISSALS = 500
const SEEN_PAGES = 25
/** A public id and a space. */
const IMPRESSION_STEP = 2 * ID_LENGTH + 1

const listAffinities = prepared((db: Db, $: { viewerId: string }) =>
  db
    .selectFrom('affinities')
    .select(['author_id', 'points', 'engaged_at'])
    .where('viewer_id', '=', $.viewerId)
    .orderBy('engaged_at', 'desc')
    .limit(AFFINITIES),
)

const listDismissals = prepared((db: Db, $: { viewerId: string }) =>
  db
    .selectFrom('dismissals')
    .select(['author_id', 'post_id'])
    .where('viewer_id', '=', $.viewerId)
    .orderBy('post_id', 'desc')
    .limit(DISMISSALS),
)

const listShown = prepared((db: Db, $: { viewerId: string; sinceMs: number }) =>
  db
    .selectFrom('impressions')
    .select('posts')
    .where('viewer_id', '=', $.viewerId)
    .where('shown_at', '>=', $.sinceMs)
    .orderBy('shown_at', 'desc')
    .limit(SEEN_PAGES),
)

export async function loadHistory({ db, clock, reading }: FeedContext, viewerId: string): Promise<History> {
  // Before the table, so that a page which is written meanwhile is met in one place or the other.
  const unwritten = reading.impressions.waitingFor(viewerId).slice(-SEEN_PAGES)
  const [ties, dismissed, shown, excluded] = await Promise.all([
    listAffinities(db.stale, { viewerId }),
    listDismissals(db.primary, { viewerId }),
    listShown(db.primary, { viewerId, sinceMs: clock.now() - IMPRESSIONS_KEPT_MS }),
    listExcluded(db.primary, viewerId),
  ])
  const nowMs = clock.now()
  const dismissals = new Map<string, number>()
  for (const row of dismissed) countUp(dismissals, row.author_id)
  const seen = new Set<string>()
  for (const { posts } of [...unwritten, ...shown])
    for (let at = 0; at < posts.length; at += IMPRESSION_STEP) seen.add(posts.slice(at, at + ID_LENGTH))
  return {
    affinities: new Map(ties.map((row) => [row.author_id, fadedAffinity(row.points, nowMs - row.engaged_at)])),
    dismissals,
    excluded,
    dismissed: new Set(dismissed.map((row) => row.post_id)),
    seen,
  }
}
