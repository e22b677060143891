import { timeOfId } from '../../../platform/ids.ts'
import type { ZipEntry } from '../../../platform/zip-stream.ts'
import type { User } from '../../accounts/index.ts'
import { jsonFile, listFile } from '../../site/index.ts'
import { findSharers } from '../activity/store.ts'
import type { FeedContext } from '../context.ts'
import { findProfiles } from '../graph/store.ts'
import { attachmentsOf } from '../media/attachments.ts'
import { openImage } from '../media/images.ts'
import { toPublicId } from '../posts/post-ref.ts'
import type { PostRow } from '../posts/tables.ts'
import { ownRows } from './store.ts'

const SLICE_ROWS = 100
/** Not `blocked_by`: who has blocked them is the blocker's secret. */
const RELATION_FILES = { blocking: 'blocked.json', muting: 'muted.json', requesting: 'follow-requests.json' } as const

const imagePath = (id: string): string => `images/${id}.webp`
const postIdOf = ({ author_id, post_id }: { author_id: string; post_id: string }): string =>
  toPublicId({ author_id, id: post_id })

/** Without its card, which may tell of a result that has since been withheld. */
function toExported(row: PostRow): object {
  const { text, visibility, created_at, edited_at, like_count, comment_count } = row
  return {
    ...{ id: toPublicId(row), text, visibility, created_at, edited_at, like_count, comment_count },
    subject: row.subject,
    is_spoiler: row.is_spoiler === 1,
    metadata: JSON.parse(row.metadata ?? 'null'),
    images: attachmentsOf(row).map(({ id, alt }) => ({ file: imagePath(id), alt })),
  }
}

/** Others' posts appear only as ids. */
export async function exportFeedData(feed: FeedContext, user: User): Promise<ZipEntry[]> {
  const own = ownRows(feed.db.primary, user.id, SLICE_ROWS)

  function peopleFile<Row extends { id: string }>(
    path: string,
    slices: () => AsyncIterable<Row[]>,
    otherOf: (row: Row) => string,
  ): ZipEntry {
    return listFile(path, slices, async (rows) => {
      const people = await feed.directory.load(rows.map(otherOf))
      return rows.flatMap((row) => {
        const person = people.get(otherOf(row))
        return person && !person.isSuspended ? { username: person.username, created_at: timeOfId(row.id) } : []
      })
    })
  }

  const files = [
    jsonFile('profile.json', async () => {
      const [{ bio = '', avatar_id = null, approves_followers = 0 } = {}] = await findProfiles(feed.db.primary, [
        user.id,
      ])
      return { bio, avatar: avatar_id && imagePath(avatar_id), approves_followers: approves_followers === 1 }
    }),
    jsonFile('activity-sharing.json', async () => {
      const [row] = await findSharers(feed.db.primary, [user.id])
      return { shares_solves: Boolean(row?.solves_since), shares_results: Boolean(row?.results_since) }
    }),
    listFile('posts.json', own.posts, (rows) => rows.map(toExported)),
    listFile('comments.json', own.comments, (rows) =>
      rows.map((row) => ({ post_id: postIdOf(row), text: row.text, created_at: row.created_at })),
    ),
    listFile('likes.json', own.likes, (rows) =>
      rows.map((row) => ({ post_id: postIdOf(row), created_at: timeOfId(row.id) })),
    ),
    listFile('not-interested.json', own.dismissals, (rows) =>
      rows.map((row) => ({ post_id: postIdOf(row), created_at: row.created_at })),
    ),
    peopleFile(
      'following.json',
      () => own.follows('following'),
      (row) => row.author_id,
    ),
    peopleFile(
      'followers.json',
      () => own.follows('followers'),
      (row) => row.follower_id,
    ),
    ...(['blocking', 'muting', 'requesting'] as const).map((kind) =>
      peopleFile(
        RELATION_FILES[kind],
        () => own.relations(kind),
        (row) => row.other_id,
      ),
    ),
  ]
  // The quota bounds their number.
  for await (const images of own.images()) {
    for (const image of images.filter(({ state }) => state === 'used')) {
      files.push({
        path: imagePath(image.id),
        modifiedAtMs: image.created_at,
        open: () => openImage(feed, image, 'full'),
      })
    }
  }
  return files
}
