import type { NewReport, ReportedThing } from '../../../contracts/reports.ts'
import type { User } from '../../accounts/index.ts'
import type { ModuleDeps } from '../../site/index.ts'
import type { FeedContext } from '../context.ts'
import type { FeedTables } from '../schema.ts'
import { avatarUrl } from './authors.ts'
import { replaceAvatar } from './edit-profile.ts'
import { refuseSelf } from './pairs.ts'
import { requirePerson } from './people.ts'
import { findProfiles, updateProfile } from './store.ts'

const KIND = 'feed.person'

async function describePeople({ db, directory }: FeedContext, ids: string[]): Promise<Map<string, ReportedThing>> {
  const [users, rows] = await Promise.all([directory.load(ids), findProfiles(db.primary, ids)])
  const things = new Map<string, ReportedThing>()
  for (const { id, username, displayName } of users.values()) {
    const row = rows.find((each) => each.user_id === id)
    // A new picture has a new address, so the queue shows that it has changed since the report.
    const content = [displayName, row?.bio, avatarUrl(id, row?.avatar_id ?? null)].filter(Boolean).join('\n')
    things.set(id, { title: `@${username}`, ownerId: id, content, path: `/people/${username}` })
  }
  return things
}

/** Taking a profile down removes its bio and avatar. The account is suspended elsewhere. */
export function registerPersonReports(feed: FeedContext, { reports, notifications, audit }: ModuleDeps): void {
  const notify = notifications.define<{ reason: string }>('feed.profile_cleared')
  reports.register(KIND, {
    describe: (ids) => describePeople(feed, ids),
    async takeDown(anyTx, id, admin, reason, { title }) {
      const tx = anyTx.tables<FeedTables>()
      await replaceAvatar(feed, tx, id, null)
      await updateProfile(tx, id, { bio: '' })
      await notify(tx, [id], { values: { reason }, path: '/feed/profile/edit' })
      await audit.record(tx, admin, 'feed.clear_profile', title, reason)
    },
  })
}

/** A block stops no report, or blocking their victim would shield anyone. */
export function reportPerson(
  feed: FeedContext,
  user: User,
  address: string,
  name: string,
  report: NewReport,
): Promise<void> {
  return feed.graph.reports.file(KIND, { user, address }, report, async () => {
    const person = await requirePerson(feed, user, name)
    refuseSelf(user, person, 'id', 'report')
    return person.id
  })
}
