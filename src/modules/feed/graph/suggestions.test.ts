import { expect } from 'vitest'
import { addUser, feedWithManualQueue, follow, publish, unfollow } from '../../../../test/harness/feed.ts'
import { approveFollowers, block, mute, namesIn, signUpAll } from '../../../../test/harness/feed-people.ts'
import { test } from '../../../../test/harness/server.ts'
import { DAY_MS } from '../../../platform/clock.ts'
import { storeFollow } from './follows.ts'
import { pruneRelations } from './prune.ts'

const PATH = '/users/me/suggestions'
const suggestedTo = async (person) =>
  (await person.get(PATH)).body.items.map(({ username, reason, followed_by }) =>
    [username, reason, ...followed_by.map((friend) => friend.username)].join(' '),
  )

test('a newcomer is offered the most followed who post, then the newest', async ({ server }) => {
  const [star, writer, quiet, newcomer] = await signUpAll(server, 'star', 'writer', 'quiet', 'newcomer')
  for (const person of [writer, star]) await publish(person, 'Hello')
  await publish(quiet, 'For few', 'followers')
  for (const [from, to] of [
    [writer, star],
    [star, quiet],
    [writer, quiet],
  ])
    await follow(from, to)
  expect(await suggestedTo(newcomer)).toEqual(['star popular', 'writer popular', 'quiet new'])
  expect(await namesIn(newcomer, PATH, { limit: 1 })).toEqual(['star'])
})

test('whom several friends follow comes first, and the suggestion names the friends', async ({ server }) => {
  const [ann, fan] = await signUpAll(server, 'ann', 'fan')
  const { feed } = feedWithManualQueue(server)
  const [ben, cat, shared, single] = await Promise.all(
    ['ben', 'cat', 'shared', 'single'].map((name) => addUser(server, name)),
  )
  for (const [from, to] of [
    [ann, ben],
    [ann, cat],
    [ben, shared],
    [cat, shared],
    [cat, single],
    [fan, ann],
    [cat, ann],
  ]) {
    await storeFollow(feed, { follower_id: from.id, author_id: to.id })
  }
  expect(await suggestedTo(ann)).toEqual(['shared network cat ben', 'fan follows_me', 'single network cat'])
  await mute(ann, cat)
  expect(await suggestedTo(ann)).toEqual(['fan follows_me', 'shared network ben', 'single new'])
})

test('nobody with a tie is suggested, and an unfollow counts for 30 days', async ({ server }) => {
  const [ann, asked, blocker] = await signUpAll(server, 'ann', 'asked', 'blocker')
  await approveFollowers(asked)
  await follow(ann, asked)
  await block(blocker, ann)
  for (const [name, tie] of Object.entries({ follow, block, mute })) await tie(ann, await addUser(server, name))
  const former = await addUser(server, 'former')
  for (const step of [follow, unfollow]) await step(ann, former)

  const { feed } = feedWithManualQueue(server)
  for (const [days, expected] of [
    [29, []],
    [31, ['former']],
  ]) {
    await pruneRelations(
      { ...feed, clock: { now: () => feed.clock.now() + days * DAY_MS } },
      new AbortController().signal,
    )
    expect(await namesIn(ann, PATH)).toEqual(expected)
  }
})
