import { setTimeout as sleep } from 'node:timers/promises'
import { hasFailed, isAcknowledged, REGIONS } from '../history.ts'

const FIRST_POSTS = 32
const VISIBILITIES = ['public', 'public', 'public', 'followers', 'private']
const POST_TRIES = 3
const RETRY_AFTER_MS = 1000

export function feedLoad({ call }, { people, stranger }) {
  /** Public posts that nobody has tried to hide, oldest first. */
  const open = []
  let serial = 0

  const followerOf = (author) => people.at(people.indexOf(author) - 1)
  const everywhere = (read) => Promise.all(REGIONS.map(read))
  const readPost = (region, reader, id) =>
    call('read-post', region, reader, 'GET', `/posts/${id}`, undefined, { subject: id })
  const readProfile = (region, reader, author) =>
    call('read-profile', region, reader, 'GET', `/users/${author.id}/posts?limit=10`)
  const readFeed = (region, reader, order) => call('read-feed', region, reader, 'GET', `/feed?order=${order}&limit=10`)

  /** Sends it again after a failure, under the same idempotency key, as a page does. */
  async function publish(region, author, visibility) {
    const body = { text: `Post ${++serial}`, visibility }
    const about = { headers: { 'idempotency-key': `post-${serial}` } }
    for (let tries = 1; ; tries++) {
      const made = await call('post', region, author, 'POST', '/posts', body, about)
      if (!hasFailed(made) || tries === POST_TRIES) return made
      await sleep(RETRY_AFTER_MS)
    }
  }

  async function post({ dice, region, other }) {
    const [author, visibility] = [dice.pick(people), dice.pick(VISIBILITIES)]
    const made = await publish(region, author, visibility)
    if (!isAcknowledged(made)) return
    const { id } = made.answer
    await call('read-own', other, author, 'GET', `/posts/${id}`)
    if (visibility === 'public') open.push({ id, author })
    else await readPost(other, visibility === 'private' ? followerOf(author) : stranger, id)
  }

  /** An old post is one that a paused replica has. A new one is on the first page of a feed. */
  async function hidePost({ dice, region }) {
    const [way, isOld] = [dice.pick(['private', 'followers', 'delete']), dice.chance(0.5)]
    const { id, author } = (isOld ? open.shift() : open.pop()) ?? {}
    if (!id) return
    const reader = way === 'followers' ? stranger : followerOf(author)
    await everywhere((each) => readPost(each, reader, id))
    const [op, method, body] =
      way === 'delete' ? ['delete-post', 'DELETE'] : ['restrict-post', 'PATCH', { visibility: way }]
    await call(op, region, author, method, `/posts/${id}`, body, { subject: id })
    const readList = (each) =>
      reader === stranger ? readProfile(each, reader, author) : readFeed(each, reader, 'latest')
    await everywhere((each) => Promise.all([readPost(each, reader, id), readList(each)]))
  }

  async function blockStranger({ dice, region }) {
    const { id, author } = dice.pick(open) ?? {}
    if (!id) return
    const change = (op, method) =>
      call(op, region, author, method, `/users/me/blocking/${stranger.id}`, undefined, { subject: stranger.name })
    await change('block', 'PUT')
    await everywhere((each) => Promise.all([readPost(each, stranger, id), readProfile(each, stranger, author)]))
    await change('unblock', 'DELETE')
  }

  return {
    publish,
    async prepare(dice) {
      for (let n = 0; n < FIRST_POSTS; n++) await post({ dice, region: 'home', other: 'far' })
    },
    streams: {
      posts: { perSecond: 2, mostAtOnce: 8, step: post },
      hidings: { perSecond: 1, mostAtOnce: 4, step: hidePost },
      blocks: { perSecond: 0.3, mostAtOnce: 1, step: blockStranger },
      feeds: {
        perSecond: 3,
        mostAtOnce: 8,
        step: ({ dice, region }) => readFeed(region, dice.pick(people), dice.pick(['latest', 'ranked'])),
      },
    },
  }
}
