import { block, mute, unblock, unmute } from '../../src/modules/feed/graph/blocks.ts'
import { changeProfile } from '../../src/modules/feed/graph/edit-profile.ts'
import { follow, removeFollower, unfollow } from '../../src/modules/feed/graph/follows.ts'
import { approveRequest } from '../../src/modules/feed/graph/requests.ts'
import { editPost } from '../../src/modules/feed/posts/edit.ts'
import { toPublicId } from '../../src/modules/feed/posts/post-ref.ts'
import { deletePost } from '../../src/modules/feed/posts/posts.ts'
import { publishPost, storePost } from '../../src/modules/feed/posts/publish.ts'
import { dismissPost } from '../../src/modules/feed/ranking/dismissals.ts'
import { HOUR_MS } from '../../src/platform/clock.ts'
import { choose } from './feed-model.ts'

const VISIBILITIES = ['public', 'followers', 'public', 'followers', 'private']
const SUBJECT = 'problem:1'

/** What people do. Each action is played on the real use case and on the model, or on neither if it does not apply. */
export function actionsOfPeople({ feed, model, people, idAt }) {
  feed.subjects = async (_, subjects) => new Set(subjects.filter((subject) => !model.closedSubjects.has(subject)))
  feed.subjectDetails = async () => new Map([[SUBJECT, { name: null, isSolved: true }]])

  const withOther = (act, isWanted = () => true) =>
    function toOther(user, pick) {
      const others = people.filter((other) => other !== user && !model.suspended.has(other) && isWanted(user, other))
      return others.length > 0 && act(user, choose(others, pick))
    }
  const withPost = (act, isWanted = (user, post) => post.author === user) =>
    function toPost(user, pick) {
      const posts = [...model.posts.values()].filter((post) => model.mayRead(user, post) && isWanted(user, post))
      return posts.length > 0 && act(user, choose(posts, pick), pick >> 4)
    }

  async function edit(author, post, change) {
    await editPost(feed, author, post.id, change)
    Object.assign(post, change)
  }

  async function setSuspended(user, isSuspended) {
    const change = { suspended_at: isSuspended ? feed.clock.now() : null }
    await feed.db.transaction((tx) => tx.updateTable('users').set(change).where('id', '=', user.id).execute())
    model.suspended[isSuspended ? 'add' : 'delete'](user)
  }

  const unblocked = (user, other) => !model.isBlocked(user, other)
  return {
    async post(author, pick) {
      const subject = pick % 11 === 0 ? { subject: SUBJECT } : {}
      const draft = { text: `Text ${pick}`, visibility: choose(VISIBILITIES, pick), ...subject }
      const { id } = await publishPost(feed, author, draft)
      model.posts.set(id, { ...draft, id, author })
    },
    async importPost(author, pick) {
      const created_at = feed.clock.now() - (1 + (pick % 3)) * HOUR_MS
      const draft = { text: 'Imported', visibility: choose(VISIBILITIES, pick), created_at }
      const ref = { author_id: author.id, id: idAt(created_at) }
      await feed.db.transaction((tx) => storePost(feed, tx, { ...draft, ...ref }))
      model.posts.set(toPublicId(ref), { ...draft, id: toPublicId(ref), author })
    },
    reword: withPost((author, post, pick) => edit(author, post, { text: `Edited ${pick}` })),
    changeVisibility: withPost((author, post, pick) => {
      const others = ['public', 'followers', 'private'].filter((each) => each !== post.visibility)
      return edit(author, post, { visibility: choose(others, pick) })
    }),
    remove: withPost(async (author, post) => {
      await deletePost(feed, author, post.id)
      post.isDeleted = true
    }),
    dismiss: withPost(
      async (user, post) => {
        await dismissPost(feed, user, post.id)
        model.dismissals.add(user, post)
      },
      (user, post) => post.author !== user,
    ),
    toggleSubject: () => model.closedSubjects.delete(SUBJECT) || model.closedSubjects.add(SUBJECT),
    follow: withOther(
      async (user, author) => {
        await follow(feed, user, author.id)
        model[model.approvers.has(author) ? 'requests' : 'follows'].add(user, author)
      },
      (user, author) => unblocked(user, author) && !model.follows.has(user, author),
    ),
    unfollow: withOther(async (user, author) => {
      await unfollow(feed, user, author.id)
      model.part(user, author)
    }),
    removeFollower: withOther(
      async (author, follower) => {
        await removeFollower(feed, author, follower.id)
        model.part(follower, author)
      },
      (author, follower) => model.follows.has(follower, author),
    ),
    async askForApproval(author) {
      await changeProfile(feed, author, { approves_followers: true })
      model.approvers.add(author)
    },
    approve: withOther(
      async (author, follower) => {
        await approveRequest(feed, author, follower.id)
        model.requests.delete(follower, author)
        model.follows.add(follower, author)
      },
      (author, follower) => model.requests.has(follower, author),
    ),
    block: withOther(async (user, other) => {
      await block(feed, user, other.id)
      model.blocks.add(user, other)
      model.part(user, other)
      model.part(other, user)
    }),
    unblock: withOther(async (user, other) => {
      await unblock(feed, user, other.id)
      model.blocks.delete(user, other)
    }, model.blocks.has),
    toggleMute: withOther(async (user, other) => {
      if (model.mutes.delete(user, other)) return unmute(feed, user, other.id)
      await mute(feed, user, other.id)
      model.mutes.add(user, other)
    }, unblocked),
    suspend: (user) => setSuspended(user, true),
    reinstate: (user) => model.suspended.has(user) && setSuspended(user, false),
  }
}
