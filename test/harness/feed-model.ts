/** What the feed should show, from a list of posts and sets of pairs. It knows nothing of inboxes, queues or sessions. */
export function createModel() {
  const posts = new Map()
  const [follows, requests, blocks, mutes, dismissals] = Array.from({ length: 5 }, createPairs)
  const approvers = new Set()
  const suspended = new Set()
  const closedSubjects = new Set()
  const isBlocked = (a, b) => blocks.has(a, b) || blocks.has(b, a)

  function mayRead(viewer, { author, visibility, subject, isDeleted }) {
    if (isDeleted || suspended.has(author) || isBlocked(viewer, author)) return false
    if (author === viewer) return true
    if (closedSubjects.has(subject)) return false
    return visibility === 'public' || (visibility === 'followers' && follows.has(viewer, author))
  }

  const isWelcome = (viewer, post) => mayRead(viewer, post) && !mutes.has(viewer, post.author)
  const isFollowed = (viewer, { author }) => author === viewer || follows.has(viewer, author)

  return {
    posts,
    follows,
    requests,
    blocks,
    mutes,
    dismissals,
    approvers,
    suspended,
    closedSubjects,
    isBlocked,
    mayRead,
    isWelcome,
    isFollowed,
    part(follower, author) {
      follows.delete(follower, author)
      requests.delete(follower, author)
    },
    /** The plain query: own and followed posts that may be read, newest first. */
    latest: (viewer) =>
      [...posts.values()]
        .filter((post) => isWelcome(viewer, post) && isFollowed(viewer, post))
        .sort((a, b) => (a.id < b.id ? 1 : -1)),
  }
}

function createPairs() {
  const keys = new Set()
  return {
    has: (a, b) => keys.has(a.id + b.id),
    add: (a, b) => keys.add(a.id + b.id),
    delete: (a, b) => keys.delete(a.id + b.id),
  }
}

export const choose = (list, pick) => list[pick % list.length]
