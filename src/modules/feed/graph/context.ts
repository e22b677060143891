import { MINUTE_MS } from '../../../platform/clock.ts'
import type { AnyTx } from '../../../platform/db/database.ts'
import type { RateLimit } from '../../../platform/limits/rate-limits.ts'
import type { User } from '../../accounts/index.ts'
import type { ModuleDeps } from '../../site/index.ts'

type FollowNotice = 'followed' | 'follow_requested' | 'follow_approved'

export interface GraphContext {
  /** Once for each kind and sender, so that following again and again rings no bell. */
  notify(tx: AnyTx, kind: FollowNotice, recipientId: string, sender: User): Promise<void>
  refreshInboxes: ModuleDeps['notifications']['refresh']
  /** Apart from the limit on follows, so that spending one never stops a block. */
  hideLimit: RateLimit
  editLimit: RateLimit
  reports: ModuleDeps['reports']
}

export function createGraphContext({ platform, notifications, reports }: ModuleDeps): GraphContext {
  const notices = {
    followed: notifications.define<{ username: string }>('feed.followed', { category: 'follows' }),
    follow_requested: notifications.define<{ username: string }>('feed.follow_requested', { category: 'follows' }),
    follow_approved: notifications.define<{ username: string }>('feed.follow_approved', { category: 'follows' }),
  }
  const windowMs = 10 * MINUTE_MS
  return {
    reports,
    refreshInboxes: notifications.refresh,
    notify(tx, kind, recipientId, { id, username }) {
      const path = kind === 'follow_requested' ? '/feed/profile/requests' : `/people/${username}`
      return notices[kind](tx, [recipientId], { values: { username }, path, occasion: id, senderId: id })
    },
    hideLimit: platform.rateLimit({
      name: 'feed.blocks',
      allowed: 1000,
      windowMs,
      message: 'Too many blocks and mutes from this account',
    }),
    editLimit: platform.rateLimit({
      name: 'feed.profile-edits',
      allowed: 60,
      windowMs,
      message: 'Too many changes to this profile',
    }),
  }
}
