import type { FeedModule } from '../../modules/feed/index.ts'
import type { JudgeModule } from '../../modules/judge/index.ts'
import type { LinksModule } from '../../modules/links/index.ts'

/** The links make the short link. The module that has the thing says who may share it, and where its page is. */
export function connectSharing({
  judge,
  feed,
  links,
}: {
  judge?: JudgeModule
  feed?: FeedModule
  links?: LinksModule
}): void {
  if (!links) return
  if (feed) links.offerShares('post', { module: 'feed', findPage: feed.findPostPage })
  if (!judge) return
  const { problem, contest, submission, invitation } = judge.pageFinders
  links.offerShares('problem', { module: 'judge', findPage: problem })
  links.offerShares('contest', { module: 'judge', findPage: contest })
  links.offerShares('submission', { module: 'judge', findPage: submission })
  links.offerShares('course_invitation', { module: 'judge', findPage: invitation, holdsSecret: true })
}
