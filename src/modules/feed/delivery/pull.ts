import { type Expression, type SqlBool, sql } from 'kysely'
import type { Sql } from '../../../platform/db/database.ts'
import { prepared } from '../../../platform/db/prepared.ts'
import type { PostRef } from '../posts/post-ref.ts'
import type { FeedTables } from '../schema.ts'
import { splitIds } from './inbox-store.ts'
import { IS_UNPUSHED } from './senders.ts'

type Db = Sql<FeedTables>

/** Sorts after every id. */
export const NEWEST = '~'

const AUTHORS_AT_ONCE = 500
/** About how many references a first look at a group of authors reads. */
const FIRST_LOOK = 1000
const LEAST_FIRST_SHARE = 3

interface Look {
  authorIds: string[]
  after: string
  before: string
  share: number
}

/** One short walk of an index for each author, which no planner can turn into a scan of their history. */
function newestOfEach(condition: Expression<SqlBool>) {
  return prepared((db: Db, $: Look) =>
    db
      .selectFrom('senders')
      .select((outer) => {
        const newest = outer
          .selectFrom('deliveries')
          .select('post_id')
          .whereRef('deliveries.author_id', '=', 'senders.author_id')
          .where('post_id', '>', $.after)
          .where('post_id', '<', $.before)
          .where(condition)
          .orderBy('post_id', 'desc')
          .limit($.share)
        const ids = outer.selectFrom(newest.as('newest')).select(sql<string | null>`string_agg(post_id, ',')`.as('ids'))
        return ['author_id', ids.as('ids')]
      })
      .where('author_id', 'in', $.authorIds),
  )
}

const LOOKS = {
  all: newestOfEach(sql`true`),
  unpushed: newestOfEach(IS_UNPUSHED),
  pushable: newestOfEach(sql`state != 'pulled'`),
}

export interface Pull {
  of: keyof typeof LOOKS
  /** Neither end is included. */
  after: string
  before: string
  limit: number
  perAuthor?: number | undefined
}

/** The newest `limit` of them, each once, newest first. */
export function mergeRefs(lists: PostRef[][], limit: number): PostRef[] {
  const sorted = lists.flat().sort((a, b) => (a.id < b.id ? 1 : a.id > b.id ? -1 : 0))
  return sorted.filter((ref, index) => ref.id !== sorted[index - 1]?.id).slice(0, limit)
}

/**
 * The newest posts that these authors have opened to followers. It takes a few from each, and goes back only to those
 * whose last one still made the list, so its work does not depend on the length of anyone's history.
 */
export async function pullPosts(db: Db, authorIds: string[], pull: Pull): Promise<PostRef[]> {
  const { before, limit } = pull
  const most = Math.min(limit, pull.perAuthor ?? limit)
  let found: PostRef[] = []
  const cut = (): string => found[limit - 1]?.id ?? pull.after

  async function look(group: string[], share: number): Promise<void> {
    const rows = await LOOKS[pull.of](db, { authorIds: group, after: cut(), before, share })
    const lists = rows.map(({ author_id, ids }) => splitIds(ids).map((id) => ({ author_id, id })))
    found = mergeRefs([found, ...lists], limit)
    if (share === most) return
    const unfinished = lists.flatMap((list) => {
      const mayHaveMore = list.length === share && list.every((ref) => ref.id > cut())
      return mayHaveMore && list[0] ? list[0].author_id : []
    })
    if (unfinished.length > 0) await look(unfinished, Math.min(most, Math.max(4 * share, shareOf(unfinished))))
  }

  for (let start = 0; start < authorIds.length; start += AUTHORS_AT_ONCE) {
    const group = authorIds.slice(start, start + AUTHORS_AT_ONCE)
    await look(group, Math.min(most, shareOf(group)))
  }
  return found
}

function shareOf(group: string[]): number {
  return Math.max(LEAST_FIRST_SHARE, Math.floor(FIRST_LOOK / group.length))
}

const unpushedAnywhere = prepared((db: Db, $: { after: string; limit: number }) =>
  db
    .selectFrom(
      db.selectFrom('senders').select('author_id').where('newest_unpushed_id', '>', $.after).limit($.limit).as('few'),
    )
    .select(sql<string | null>`string_agg(author_id, ',')`.as('ids')),
)

const unpushedAmong = prepared((db: Db, $: { after: string; authorIds: string[] }) =>
  db
    .selectFrom('senders')
    .select(sql<string | null>`string_agg(author_id, ',')`.as('ids'))
    .where('author_id', 'in', $.authorIds)
    // Hidden from its index, which holds too many rows if it has come to this.
    .where(sql`coalesce(newest_unpushed_id, '')`, '>', $.after),
)

/**
 * Those of `followed` who have a post after `after` that is not pushed. Such authors are usually few in the whole
 * installation, and listing them all is then far cheaper than a look-up for each follow.
 */
export async function findAuthorsToPull(db: Db, followed: ReadonlySet<string>, after: string): Promise<string[]> {
  if (followed.size === 0) return []
  const limit = 4 * followed.size
  const all = splitIds((await unpushedAnywhere(db, { after, limit }))[0]?.ids)
  if (all.length < limit) return all.filter((id) => followed.has(id))
  return splitIds((await unpushedAmong(db, { after, authorIds: [...followed] }))[0]?.ids)
}
