import { NEW_SENDER } from '../../../dist/modules/feed/delivery/senders.js'
import { ADMIN, at, id, inTurn, MEMBER, NOW, user } from '../shape.js'
import { problem } from './problems.js'

export const SUBJECT = `problem:${problem(0)}`

/** The member has a built inbox. The admin has none, so their feed is pulled. */
export function* feedRows({ count, ownerOf }) {
  const post = (n) => id('post', n)
  const authorOf = (n) => user(n % count)
  const subjectOf = (n) => `problem:${problem(ownerOf(n))}`
  const reaction = (kind, n) => ({
    ...{ id: id(kind, n), user_id: user(n) },
    ...{ author_id: authorOf(ownerOf(n)), post_id: post(ownerOf(n)) },
  })
  function* follows(kind, pairOf, length) {
    const rowOf = (n) => ({ id: id(kind, n), follower_id: pairOf(n)[0], author_id: pairOf(n)[1] })
    yield ['following', rowOf, length]
    yield ['followers', rowOf, length]
  }

  yield ['profiles', (n) => ({ user_id: user(n), follower_count: n % 50, following_count: 1, public_post_count: 10 })]
  yield [
    'posts',
    (n) => ({
      ...{ author_id: authorOf(n), id: post(n), version: 1, created_at: at(n), text: `Post ${n}` },
      ...{ visibility: n % 11 === 10 ? 'followers' : 'public', subject: n < count ? subjectOf(n) : null },
    }),
    10 * count,
  ]
  yield [
    'posts',
    (n) => ({ author_id: MEMBER, id: id('own', n), version: 1, created_at: at(n), text: 'Mine', visibility: 'public' }),
    count / 10,
  ]
  yield ['subject_posts', (n) => ({ subject: subjectOf(n), id: post(n), author_id: authorOf(n) })]
  yield ['senders', (n) => ({ ...NEW_SENDER, author_id: user(n) })]
  yield ['deliveries', (n) => ({ author_id: authorOf(n), post_id: post(n), version: 1, state: 'pushed' }), 10 * count]
  yield ['likes', (n) => reaction('like', n)]
  yield ['comments', (n) => ({ ...reaction('comment', n), created_at: at(n), text: `Comment ${n}` })]
  yield ['trends', (n) => ({ author_id: authorOf(n), post_id: post(n), likes: 1, heat: n })]
  yield* follows('follow', (n) => [user(ownerOf(n)), user((n + 4) % count || 1)])
  yield* follows('fan', (n) => [user(10 * n + 5), MEMBER], count / 10)
  yield* follows('admin-follow', (n) => [ADMIN, user(10 * n + 4)], count / 10)
  yield ['inboxes', () => ({ viewer_id: MEMBER, state: 'ready', epoch: 1, read_at: NOW, checked_at: NOW }), 1]
  yield [
    'inbox_entries',
    (n) => ({ viewer_id: user(ownerOf(n)), post_id: post(9 * count + ((n + 4) % count)), author_id: authorOf(n + 4) }),
  ]
  yield [
    'relations',
    (n) => ({
      ...{ id: id('relation', n), user_id: user(ownerOf(n)), other_id: user((n + 7) % count) },
      kind: inTurn(['blocking', 'muting', 'requested_by'], n),
    }),
  ]
}
