import type { FeedContext } from '../context.ts'
import { chooseMode, MOST_PULLED_AUTHORS, recentPosts } from './controller.ts'
import { countPulledAuthors, holdSender, saveSender } from './senders.ts'
import type { Mode, SenderRow } from './tables.ts'

/** The setting, or else the controller's choice. */
export async function wantedMode(
  { db, clock, delivery }: FeedContext,
  sender: SenderRow,
  load: { activeFollowers: number; waitingPosts: number },
): Promise<Mode> {
  if (delivery.policy !== 'auto') return delivery.policy
  const nowMs = clock.now()
  const current = { mode: sender.mode, heldMs: nowMs - sender.switched_at }
  const signals = { ...load, recentPosts: recentPosts(sender, nowMs), lagMs: nowMs - (sender.queued_at ?? nowMs) }
  // Other pulled authors only ever speak for pushing, so they need counting only when the rest speaks against it.
  if (chooseMode(current, { ...signals, pulledAuthors: 0 }) === 'push') return 'push'
  return chooseMode(current, { ...signals, pulledAuthors: await countPulledAuthors(db.stale, MOST_PULLED_AUTHORS) })
}

/** Does nothing if the mode was switched since `seen` was read. No post is moved: each keeps its own state. */
export function switchMode(
  { db, clock, delivery }: FeedContext,
  seen: Pick<SenderRow, 'author_id' | 'mode_version'>,
  mode: Mode,
): Promise<SenderRow> {
  return db.transaction(async (tx) => {
    const sender = await holdSender(tx, seen.author_id)
    if (sender.mode_version !== seen.mode_version || sender.mode === mode) return sender
    const switched = { ...sender, mode, mode_version: sender.mode_version + 1, switched_at: clock.now() }
    await saveSender(tx, switched)
    tx.afterCommit(() => delivery.metrics.modeSwitches.inc({ to: mode }))
    return switched
  })
}
