import { Refusal } from '../../../contracts/errors.ts'
import type { Profile, ProfileChange } from '../../../contracts/feed/people.ts'
import type { Tx } from '../../../platform/db/database.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { discardImage, keepImage, storeImage } from '../media/images.ts'
import { findImage } from '../media/store.ts'
import type { ImageRow } from '../media/tables.ts'
import { checkLinks } from '../posts/written-links.ts'
import type { FeedTables } from '../schema.ts'
import { presentProfile, requirePerson } from './people.ts'
import { findTies, tiedBy } from './relations.ts'
import { findProfiles, holdProfile, updateProfile } from './store.ts'

/** Turning approval off approves nobody: requests wait until they are answered, or made again. */
export async function changeProfile(feed: FeedContext, user: User, change: ProfileChange): Promise<Profile> {
  await feed.graph.editLimit.consume(user.id)
  if (change.bio) {
    const [before] = await findProfiles(feed.db.primary, [user.id])
    await checkLinks(feed, 'bio', change.bio, before?.bio)
  }
  await feed.db.transaction(async (tx) => {
    const { bio, approves_followers } = await holdProfile(tx, user.id)
    await updateProfile(tx, user.id, {
      bio: change.bio ?? bio,
      approves_followers: (change.approves_followers ?? approves_followers) ? 1 : 0,
    })
  })
  return presentProfile(feed, user, user)
}

/** Holds the profile first, so that of two uploads at once neither is left behind. */
export async function replaceAvatar(
  feed: FeedContext,
  tx: Tx<FeedTables>,
  userId: string,
  imageId: string | null,
): Promise<void> {
  const { avatar_id } = await holdProfile(tx, userId)
  await updateProfile(tx, userId, { avatar_id: imageId })
  if (avatar_id) await discardImage(feed, tx, { owner_id: userId, id: avatar_id })
}

export async function setAvatar(feed: FeedContext, user: User, bytes: Buffer): Promise<Profile> {
  const image = await storeImage(feed, user, bytes, 'avatar')
  await feed.db.transaction(async (tx) => {
    await replaceAvatar(feed, tx, user.id, image.id)
    await keepImage(tx, image, 'avatar')
  })
  return presentProfile(feed, user, user)
}

export function removeAvatar(feed: FeedContext, user: User): Promise<void> {
  return feed.db.transaction((tx) => replaceAvatar(feed, tx, user.id, null))
}

export async function requireAvatar(feed: FeedContext, viewer: User | undefined, name: string): Promise<ImageRow> {
  const { id } = await requirePerson(feed, viewer, name)
  const db = feed.db.primary
  const [[profile], ties] = await Promise.all([findProfiles(db, [id]), findTies(db, viewer?.id, [id])])
  const avatarId = !tiedBy(ties, 'blocked_by').has(id) && profile?.avatar_id
  const image = avatarId && (await findImage(db, { owner_id: id, id: avatarId }))
  if (!image) throw new Refusal('media_not_found')
  return image
}
