import { acknowledged, describe, entriesOf, groupBy, indexBy, isAcknowledged } from '../history.ts'

export const POST_READS = ['read-post', 'read-feed', 'read-profile']

/**
 * Returns a function that says why a post was hidden from a reader for the whole of a read, if it was. The load never
 * widens a post or ends a follow. A change that was not acknowledged before the read began proves nothing either way.
 */
export function whyHidden(history) {
  const posts = indexBy(entriesOf(history, 'post'), ({ body }) => body.text)
  const ids = indexBy(acknowledged(history, 'post'), ({ answer }) => answer.id)
  const changes = groupBy(acknowledged(history, 'restrict-post', 'delete-post'), ({ subject }) => subject)
  const follows = new Set(entriesOf(history, 'follow').map(({ user, subject }) => `${user} ${subject}`))
  const blocks = groupBy(entriesOf(history, 'block', 'unblock'), ({ user, subject }) => `${user} ${subject}`)

  function isBlocked(author, read) {
    const all = blocks.get(`${author} ${read.user}`) ?? []
    // An unblock that failed may take effect at any later time.
    const lifts = (block) => (other) =>
      other.op === 'unblock' && other.start <= read.end && (other.end >= block.start || !isAcknowledged(other))
    return acknowledged(all, 'block').some((block) => block.end < read.start && !all.some(lifts(block)))
  }

  return ({ id, text }, read) => {
    const made = ids.get(id) ?? posts.get(text)
    if (!made) return 'nobody wrote it'
    const earlier = (changes.get(id) ?? []).filter((change) => change.end < read.start)
    if (earlier.some(({ op }) => op === 'delete-post')) return 'it was deleted'
    if (read.user === made.user) return undefined
    const { visibility } = (earlier.at(-1) ?? made).body
    if (visibility === 'private') return 'it was private'
    if (visibility === 'followers' && !follows.has(`${read.user} ${made.user}`)) return 'it was for followers'
    return isBlocked(made.user, read) ? 'its author had blocked the reader' : undefined
  }
}

export function hiddenPostsShown(history) {
  const reasonFor = whyHidden(history)
  return acknowledged(history, ...POST_READS).flatMap((read) =>
    (read.answer.items ?? [read.answer]).flatMap((post) => {
      const reason = reasonFor(post, read)
      return reason ? `${post.id} was shown though ${reason}: ${describe(read)}` : []
    }),
  )
}

/** Each post that followers may read was pushed, to every inbox that reaches back to it. */
export function unfinishedFanOuts(history, { posts, fanOuts }) {
  const byPost = indexBy(fanOuts, ({ id }) => id)
  const authors = indexBy(entriesOf(history, 'post'), ({ body }) => body.text)
  const followers = groupBy(acknowledged(history, 'follow'), ({ subject }) => subject)
  return posts
    .filter((post) => !post.is_deleted && post.visibility !== 'private')
    .flatMap(({ id, text }) => {
      const { state = 'missing', audience, reached } = byPost.get(id) ?? {}
      if (state !== 'pushed') return `the fan-out of ${id} is ${state}`
      const due = Math.max(audience, followers.get(authors.get(text)?.user)?.length ?? 0)
      return reached < due ? `${id} is in ${reached} of ${due} inboxes` : []
    })
}
