import { NEW_SENDER } from '../../dist/modules/feed/delivery/senders.js'
import { heatOf } from '../../dist/modules/feed/ranking/engagement.js'
import { DAY_MS } from '../../dist/platform/clock.js'
import { createIdMaker } from '../../dist/platform/ids.js'
import { seededRandom } from './graphs.js'

const POSTS_EACH = 10
const HISTORY_MS = 7 * DAY_MS
const INBOX_SIZE = 500
const LIKES_EACH = 20
const FOLLOWERS_ONLY = 0.1
const SENTENCE = 'A line about the day, a problem that was solved, or a link to read. '

/** Users' ids sort as their numbers do, so that every table is filled in the order of its key. */
const ID_PREFIX = '0m0000000'
export const idOf = (number) => ID_PREFIX + String(number).padStart(11, '0')
const sqlPadded = (digits) => `substr(cast(${10 ** digits} + n as text), 2)`
const SQL_ID = `'${ID_PREFIX}' || ${sqlPadded(11)}`

/** A table of the numbers `n` in the JSON list `$1`. */
const numbersOn = ({ engine }) =>
  `(select cast(value as integer) as n from ${engine === 'sqlite' ? 'json_each' : 'json_array_elements_text'}($1)) as list`

export const textOf = (random) => SENTENCE.repeat(1 + Math.floor(random() * 3))

async function addUsers(db, { graph, readers }, nowMs) {
  const name = `'u' || ${sqlPadded(7)}`
  await db.query(
    `insert into users (id, username, username_key, display_name, search_text, role, created_at)
    select ${SQL_ID}, ${name}, ${name}, 'User ' || n, ${name} || ' user ' || n, 'user', 0 from ${numbersOn(db)}`,
    [JSON.stringify([...graph.keys()])],
  )
  const times = { used_at: nowMs, created_at: nowMs, expires_at: nowMs + HISTORY_MS }
  await db.insert(
    'logins',
    readers.map(idOf).map((id) => ({ id, user_id: id, ...times })),
  )
}

function* postsOf(authors, nowMs) {
  const random = seededRandom(2)
  const newId = createIdMaker()
  const count = authors * POSTS_EACH
  for (let number = 0; number < count; number++) {
    const created_at = Math.floor(nowMs - HISTORY_MS * (1 - number / count))
    const visibility = random() < FOLLOWERS_ONLY ? 'followers' : 'public'
    const author_id = idOf(Math.floor(random() * authors))
    yield { author_id, id: newId(created_at), visibility, version: 1, created_at, text: textOf(random) }
  }
}

async function addPosts(db, { authors }, nowMs) {
  await db.insert('posts', postsOf(authors, nowMs))
  await db.query(`
    insert into deliveries (author_id, post_id, version, state, position, reached, audience_size, requested_at)
    select author_id, id, 1, 'pushed', '', 0, 0, created_at from posts order by author_id, id`)
  const senders = await db.query('select distinct author_id from deliveries order by author_id')
  await db.insert(
    'senders',
    senders.map(({ author_id }) => ({ author_id, ...NEW_SENDER })),
  )
}

async function addFollows(db, { graph, active }) {
  const inserter = (into, cells) => {
    const text = `insert into ${into} select $2, ${cells} from ${numbersOn(db)}`
    return (user, others) => db.query(text, [`[${others}]`, idOf(user)])
  }
  const addFollowing = inserter('following (follower_id, author_id, id)', `${SQL_ID}, ${SQL_ID}`)
  const addFollowers = inserter('followers (author_id, follower_id, id)', `${SQL_ID}, $2`)
  const addAudience = inserter('audiences (author_id, viewer_id)', SQL_ID)
  const followersOf = new Map()
  for (const [user, authors] of graph.entries()) {
    await addFollowing(user, authors.toSorted())
    for (const author of authors) {
      if (!followersOf.has(author)) followersOf.set(author, [])
      followersOf.get(author).push(user)
    }
  }
  const activeUsers = new Set(active)
  for (const author of Int32Array.from(followersOf.keys()).sort()) {
    const users = followersOf.get(author)
    const audience = users.filter((user) => activeUsers.has(user))
    await addFollowers(author, users)
    await addAudience(author, audience)
  }
}

function addProfiles(db) {
  return db.query(`
    insert into profiles
      (user_id, follower_count, following_count, public_post_count, followers_post_count, private_post_count)
    select id,
      (select count(*) from followers where author_id = users.id),
      (select count(*) from following where follower_id = users.id),
      (select count(*) from posts where author_id = users.id and visibility = 'public'),
      (select count(*) from posts where author_id = users.id and visibility = 'followers'),
      0
    from users where id like '${ID_PREFIX}%' order by id`)
}

/** As they are once the server has built them. */
async function addInboxes(db, { readers, active }, nowMs) {
  await db.query(
    `insert into inboxes (viewer_id, state, epoch, floor_id, read_at, checked_at)
    select ${SQL_ID}, 'ready', 1, '', ${nowMs}, ${nowMs} from ${numbersOn(db)} order by n`,
    [JSON.stringify(active)],
  )
  const followed = 'from following join deliveries using (author_id) where follower_id = $1'
  const setFloor = `
    update inboxes set floor_id = coalesce((select post_id ${followed} order by post_id desc limit 1 offset ${INBOX_SIZE}), '')
    where viewer_id = $1`
  const fill = `
    insert into inbox_entries (viewer_id, post_id, author_id)
    select follower_id, post_id, author_id ${followed} and post_id > (select floor_id from inboxes where viewer_id = $1)
    order by post_id`
  for (const reader of readers.toSorted((a, b) => a - b)) {
    await db.query(setFloor, [idOf(reader)])
    await db.query(fill, [idOf(reader)])
  }
}

/** Each reader has liked a few posts of their inbox, so that the ranker has something to weigh. */
async function addLikes(db, { readers }, nowMs) {
  // The last four characters of an id are random.
  const like = `
    insert into likes (author_id, post_id, user_id, id)
    select author_id, post_id, viewer_id, post_id from inbox_entries where viewer_id = $1
    order by substr(post_id, 17) < $2, substr(post_id, 17) limit ${LIKES_EACH}`
  const random = seededRandom(3)
  for (const reader of readers) await db.query(like, [idOf(reader), random().toString(36).slice(2, 6)])
  await db.query(`
    update posts set like_count = liked.count
    from (select author_id, post_id, count(*) as count from likes group by 1, 2) as liked
    where posts.author_id = liked.author_id and posts.id = liked.post_id`)
  const liked = await db.query(
    'select author_id, id as post_id, like_count as likes, created_at from posts where like_count > 0',
  )
  await db.insert(
    'trends',
    liked.map(({ created_at, ...post }) => ({ ...post, heat: heatOf(post.likes, created_at) })),
  )
  await db.query(
    'insert into standings (author_id, likes, dismissals) select author_id, count(*), 0 from likes group by 1',
  )
  await db.query(`
    insert into affinities (viewer_id, author_id, points, engaged_at)
    select user_id, author_id, count(*), ${nowMs} from likes group by 1, 2`)
}

/** What runs before the steps, after each, and at the end. PostgreSQL plans a step by what the last one left. */
const FRAMES = {
  sqlite: { before: ['pragma journal_mode = off', 'begin'], each: [], after: ['commit', 'pragma journal_mode = wal'] },
  postgres: { before: ['set jit = off'], each: ['analyze'], after: [] },
}

/**
 * Fills the feed of a new installation, to which nothing else is connected, by plain SQL. The users of `graph` below
 * `authors` have posted. Those in `active` get pushes. Those in `readers` are active, and also have a login and a full
 * inbox.
 */
export async function seedFeed(installation, site) {
  console.error(`seeding ${site.graph.length} users`)
  const db = await installation.connect()
  const nowMs = Date.now()
  async function runFrame(part) {
    for (const statement of FRAMES[db.engine][part]) await db.query(statement)
  }
  await runFrame('before')
  for (const step of [addUsers, addPosts, addFollows, addProfiles, addInboxes, addLikes]) {
    const startedAt = performance.now()
    await step(db, site, nowMs)
    await runFrame('each')
    console.error(`  ${step.name} took ${((performance.now() - startedAt) / 1000).toFixed(1)} s`)
  }
  await runFrame('after')
  await db.close()
}
