import type { NewReport, ReportedThing } from '../../../contracts/reports.ts'
import type { AnyTx } from '../../../platform/db/database.ts'
import { ID_LENGTH } from '../../../platform/ids.ts'
import type { User } from '../../accounts/index.ts'
import type { ModuleDeps, Reportable, Reporter } from '../../site/index.ts'
import type { FeedContext } from '../context.ts'
import { attachmentsOf } from '../media/attachments.ts'
import { exactCheck, requireVisible } from '../posts/exact-check.ts'
import { fromPublicId, toPublicId } from '../posts/post-ref.ts'
import { buryPost } from '../posts/posts.ts'
import { findPosts } from '../posts/store.ts'
import type { PostRow } from '../posts/tables.ts'
import { type CommentAddress, removeComment, requireComment } from '../reactions/comments.ts'
import { type CommentRef, findComments } from '../reactions/store.ts'

/** A post, or with `comment_id` one of its comments. */
export type Target = { id: string } | CommentAddress

export interface Moderation {
  report(reporter: Reporter, target: Target, report: NewReport): Promise<void>
  takeDown(admin: User, target: Target, reason: string): Promise<void>
}

type Kind = 'feed.post' | 'feed.comment'

/**
 * Reports of a post with a subject, and of its comments, have kinds of their own. These are registered only while a
 * module answers for subjects, so their evidence is shut with the post, even once the post is deleted.
 */
const WITH_SUBJECT = { 'feed.post': 'feed.subject_post', 'feed.comment': 'feed.subject_comment' } as const

interface Written {
  subject: string
  writerId: string
  content: string
}

// A post's subject is its public id. A comment's is that, and then its own id.
const postIdIn = (subject: string): string => subject.slice(0, 2 * ID_LENGTH)
const pathOf = (subject: string): string => `/feed/posts/${postIdIn(subject)}`
const subjectOf = ({ author_id, post_id, id }: CommentRef): string => toPublicId({ author_id, id: post_id }) + id
const kindOf = (target: Target): Kind => ('comment_id' in target ? 'feed.comment' : 'feed.post')

function toCommentRef(subject: string): CommentRef | undefined {
  const post = fromPublicId(postIdIn(subject))
  return post && { author_id: post.author_id, post_id: post.id, id: subject.slice(2 * ID_LENGTH) }
}

function contentOf(row: PostRow): string {
  return [row.text, ...attachmentsOf(row).map(({ alt }) => `🖼 ${alt}`)].join('\n').trim()
}

/** A report keeps what its reporter saw. It opens no window on what a post has become, if the viewer may not read it. */
async function findWritten(
  feed: FeedContext,
  kind: Kind,
  subjects: string[],
  viewer: User | undefined,
): Promise<Written[]> {
  const { db } = feed
  if (kind === 'feed.comment') {
    const rows = await findComments(
      db.primary,
      subjects.flatMap((subject) => toCommentRef(subject) ?? []),
    )
    return rows.map((row) => ({ subject: subjectOf(row), writerId: row.user_id, content: row.text }))
  }
  const refs = subjects.flatMap((subject) => fromPublicId(subject) ?? [])
  const [rows, visible] = await Promise.all([findPosts(db.primary, refs), exactCheck(feed, viewer, refs)])
  const contents = new Map(visible.map(({ row }) => [row.id, contentOf(row)]))
  return rows
    .filter((row) => row.deleted_at === null)
    .map((row) => ({ subject: toPublicId(row), writerId: row.author_id, content: contents.get(row.id) ?? '' }))
}

/** A title goes into notices, so it names the writer and quotes nothing. */
async function describe(
  feed: FeedContext,
  kind: Kind,
  subjects: string[],
  viewer: User | undefined,
): Promise<Map<string, ReportedThing>> {
  const written = await findWritten(feed, kind, subjects, viewer)
  const writers = await feed.directory.load(written.map(({ writerId }) => writerId))
  return new Map(
    written.map(({ subject, writerId, content }) => [
      subject,
      { title: `@${writers.get(writerId)?.username ?? writerId}`, ownerId: writerId, content, path: pathOf(subject) },
    ]),
  )
}

async function requireSubject(feed: FeedContext, viewer: User | undefined, target: Target): Promise<string> {
  if ('comment_id' in target) return subjectOf(await requireComment(feed, viewer, target))
  return toPublicId((await requireVisible(feed, viewer, target.id)).row)
}

/** It checks no permission, so nothing that is answered may depend on it. A post's subject never changes. */
async function findReportKind(feed: FeedContext, target: Target): Promise<string> {
  const ref = fromPublicId(target.id)
  const [post] = await findPosts(feed.db.primary, ref ? [ref] : [])
  return post?.subject ? WITH_SUBJECT[kindOf(target)] : kindOf(target)
}

/** Gives the writer's id, or undefined when the thing was already gone. */
async function remove(feed: FeedContext, tx: AnyTx, kind: Kind, subject: string): Promise<string | undefined> {
  if (kind === 'feed.comment') {
    const ref = toCommentRef(subject)
    return ref && (await removeComment(tx.tables(), ref))?.user_id
  }
  const post = fromPublicId(subject)
  return post && (await buryPost(feed, tx.tables(), post)) ? post.author_id : undefined
}

export function createModeration(feed: FeedContext, { reports, audit, notifications }: ModuleDeps): Moderation {
  const notices = {
    'feed.post': notifications.define<{ reason: string }>('feed.post_taken_down'),
    'feed.comment': notifications.define<{ reason: string }>('feed.comment_taken_down'),
  }

  async function takeDown(tx: AnyTx, kind: Kind, subject: string, admin: User, reason: string): Promise<void> {
    const writerId = await remove(feed, tx, kind, subject)
    if (!writerId) return
    const isPost = kind === 'feed.post'
    const path = isPost ? `/people/${writerId}` : pathOf(subject)
    await notices[kind](tx, [writerId], { values: { reason }, path })
    const action = isPost ? 'feed.take_down_post' : 'feed.take_down_comment'
    await audit.record(tx, admin, action, `${pathOf(subject)} (/feed/people/${writerId})`, reason)
  }

  for (const kind of ['feed.post', 'feed.comment'] as const) {
    const reportable: Reportable = {
      describe: (subjects, viewer) => describe(feed, kind, subjects, viewer),
      nameGone: pathOf,
      takeDown: (tx, subject, admin, reason) => takeDown(tx, kind, subject, admin, reason),
    }
    reports.register(kind, reportable)
    if (feed.subjects) reports.register(WITH_SUBJECT[kind], reportable)
  }

  return {
    async report(reporter, target, report) {
      const kind = await findReportKind(feed, target)
      await reports.file(kind, reporter, report, () => requireSubject(feed, reporter.user, target))
    },
    async takeDown(admin, target, reason) {
      const subject = await requireSubject(feed, admin, target)
      const reportKind = await findReportKind(feed, target)
      await feed.db.transaction(async (tx) => {
        await reports.settle(tx, reportKind, [subject])
        await takeDown(tx, kindOf(target), subject, admin, reason)
      })
    },
  }
}
