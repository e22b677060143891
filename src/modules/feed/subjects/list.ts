import type { PostPage, SubjectQuery } from '../../../contracts/feed/posts.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { readPostPage } from '../posts/post-page.ts'
import { findOpenSubjects } from './ask.ts'
import { selectRefsAbout } from './store.ts'

/** A subject that is closed to the viewer answers as one that nobody else has written about, or that does not exist. */
export async function listPostsAbout(
  feed: FeedContext,
  viewer: User | undefined,
  { subject, ...query }: SubjectQuery,
): Promise<PostPage> {
  let hasFailed = false
  const open = await findOpenSubjects(feed, viewer, [subject], () => {
    hasFailed = true
  })
  const onlyAuthor = open.has(subject) ? undefined : (viewer?.id ?? '')
  const page = await readPostPage(feed, viewer, query, {
    name: `about ${subject}`,
    list: (span) => selectRefsAbout(feed.db.primary, subject, span, onlyAuthor),
    keep: ({ isMuted }) => !isMuted,
  })
  return hasFailed ? { ...page, degraded: ['subjects'] } : page
}
