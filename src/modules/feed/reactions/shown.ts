import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { readRelations } from '../graph/relations.ts'
import type { ReactionRow } from './tables.ts'

export interface Shown<Row> {
  row: Row
  user: User
}

/**
 * Of a visible post's reactions, drops those of people who are suspended, or blocked with the viewer or with the post's
 * author. Otherwise a block would leave words under a post that its author can neither see nor delete.
 */
export async function keepShown<Row extends ReactionRow>(
  { db, directory }: FeedContext,
  viewer: User | undefined,
  authorId: string,
  rows: Row[],
): Promise<Shown<Row>[]> {
  const ids = [...new Set(rows.map((row) => row.user_id))]
  const [users, ofViewer, ofAuthor] = await Promise.all([
    directory.load(ids),
    readRelations(db.primary, viewer?.id, ids),
    readRelations(db.primary, authorId, ids),
  ])
  return rows.flatMap((row) => {
    const user = users.get(row.user_id)
    const isShown = user && !user.isSuspended && !ofViewer.blocked.has(user.id) && !ofAuthor.blocked.has(user.id)
    return isShown ? { row, user } : []
  })
}
