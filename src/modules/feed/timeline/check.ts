import type { Reason } from '../../../contracts/feed/timeline.ts'
import { exactCheck, type VisiblePost } from '../posts/exact-check.ts'
import { findDismissed } from '../ranking/dismissals.ts'
import { isRecommended } from '../ranking/order.ts'
import type { Entry } from './session-codec.ts'
import { onSubjectsDown, type Read, required } from './stages.ts'

export interface Item {
  post: VisiblePost
  reason: Reason
}

/** For a post that comes by time. */
export function toItem(post: VisiblePost): Item {
  return { post, reason: { source: post.relation === 'self' ? 'own' : 'following', signals: [] } }
}

/** Beyond permission: a post stays only while the reason for which it came still holds. */
function belongs({ row, relation, isMuted, wasUnfollowed }: VisiblePost, { source }: Entry): boolean {
  if (isMuted) return false
  if (!isRecommended(source)) return relation !== 'stranger'
  return row.visibility === 'public' && !(wasUnfollowed && relation === 'stranger')
}

/** For each entry, its item, or undefined when the ranked feed may not show it now. If it cannot tell, it throws. */
export async function checkEntries(read: Read, entries: Entry[]): Promise<(Item | undefined)[]> {
  const { feed, viewer } = read
  const [visible, dismissed] = await Promise.all([
    required(read, 'check', () => exactCheck(feed, viewer, entries, onSubjectsDown(read))),
    findDismissed(feed.db.primary, viewer.id, entries),
  ])
  const byId = new Map(visible.map((post) => [post.row.id, post]))
  return entries.map((entry) => {
    const post = byId.get(entry.id)
    if (!post || dismissed.has(entry.id) || !belongs(post, entry)) return undefined
    return { post, reason: { source: entry.source, signals: entry.signals } }
  })
}
