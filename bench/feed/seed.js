import { join } from 'node:path'
import { openApp } from '../../dist/app/app.js'
import { NEW_SENDER } from '../../dist/modules/feed/delivery/senders.js'
import { heatOf } from '../../dist/modules/feed/ranking/engagement.js'
import { DAY_MS } from '../../dist/platform/clock.js'
import { connectSqlite } from '../../dist/platform/db/sqlite-connection.js'
import { createIdMaker } from '../../dist/platform/ids.js'
import { seededRandom } from './graphs.js'
import { optionsFor } from './options.js'

const POSTS_EACH = 10
const HISTORY_MS = 7 * DAY_MS
const INBOX_SIZE = 500
const LIKES_EACH = 20
const FOLLOWERS_ONLY = 0.1
const SENTENCE = 'A line about the day, a problem that was solved, or a link to read. '

/** Users' ids sort as their numbers do, so that every table is filled in the order of its key. */
const ID_PREFIX = '0m0000000'
export const idOf = (number) => ID_PREFIX + String(number).padStart(11, '0')
const sqlIdOf = (column) => `printf('${ID_PREFIX}%011d', ${column})`

export const textOf = (random) => SENTENCE.repeat(1 + Math.floor(random() * 3))

function addUsers(db, { graph, readers, active }, nowMs) {
  db.exec(`
    with recursive numbers (n) as (select 0 union all select n + 1 from numbers where n < ${graph.length - 1})
    insert into users (id, username, username_key, display_name, search_text, role, created_at)
    select ${sqlIdOf('n')}, printf('u%07d', n), printf('u%07d', n), 'User ' || n, printf('u%07d user %d', n, n), 'user', 0
    from numbers`)
  db.prepare(`
    insert into logins (id, user_id, used_at, created_at, expires_at)
    select ${sqlIdOf('value')}, ${sqlIdOf('value')}, ?, ?, ? from json_each(?)`).run(
    nowMs,
    nowMs,
    nowMs + HISTORY_MS,
    JSON.stringify(readers),
  )
  db.exec('create temp table active (n integer primary key)')
  db.prepare('insert into active select value from json_each(?)').run(JSON.stringify(active))
}

function addPosts(db, { authors }, nowMs) {
  const random = seededRandom(2)
  const newId = createIdMaker()
  const count = authors * POSTS_EACH
  const insert = db.prepare(
    'insert into posts (author_id, id, visibility, version, created_at, text) values (?, ?, ?, 1, ?, ?)',
  )
  for (let number = 0; number < count; number++) {
    const at = Math.floor(nowMs - HISTORY_MS * (1 - number / count))
    const visibility = random() < FOLLOWERS_ONLY ? 'followers' : 'public'
    insert.run(idOf(Math.floor(random() * authors)), newId(at), visibility, at, textOf(random))
  }
  db.exec(`
    insert into deliveries (author_id, post_id, version, state, position, reached, audience_size, requested_at)
    select author_id, id, 1, 'pushed', '', 0, 0, created_at from posts order by author_id, id`)
  db.prepare(`
    insert into senders (author_id, ${Object.keys(NEW_SENDER)})
    select distinct author_id, ${Object.keys(NEW_SENDER).map(() => '?')} from deliveries`).run(
    ...Object.values(NEW_SENDER),
  )
}

function addFollows(db, { graph }) {
  const followersOf = new Map()
  const following = db.prepare(`
    insert into following (follower_id, author_id, id)
    select ?, ${sqlIdOf('value')}, ${sqlIdOf('value')} from json_each(?)`)
  for (const [user, authors] of graph.entries()) {
    following.run(idOf(user), `[${authors.toSorted()}]`)
    for (const author of authors) {
      if (!followersOf.has(author)) followersOf.set(author, [])
      followersOf.get(author).push(user)
    }
  }
  const followers = db.prepare(`
    insert into followers (author_id, follower_id, id) select ?1, ${sqlIdOf('value')}, ?1 from json_each(?2)`)
  const audience = db.prepare(`
    insert into audiences (author_id, viewer_id) select ?, ${sqlIdOf('value')} from json_each(?) where value in active`)
  for (const author of Int32Array.from(followersOf.keys()).sort()) {
    const users = JSON.stringify(followersOf.get(author))
    followers.run(idOf(author), users)
    audience.run(idOf(author), users)
  }
  db.exec(`
    insert into profiles
      (user_id, follower_count, following_count, public_post_count, followers_post_count, private_post_count)
    select id,
      (select count(*) from followers where author_id = users.id),
      (select count(*) from following where follower_id = users.id),
      (select count(*) from posts where author_id = users.id and visibility = 'public'),
      (select count(*) from posts where author_id = users.id and visibility = 'followers'),
      0
    from users order by id`)
}

/** As they are once the server has built them. */
function addInboxes(db, { readers }, nowMs) {
  db.exec(`
    insert into inboxes (viewer_id, state, epoch, floor_id, read_at, checked_at)
    select ${sqlIdOf('n')}, 'ready', 1, '', ${nowMs}, ${nowMs} from active`)
  const followed = 'from following join deliveries using (author_id) where follower_id = ?1'
  const setFloor = db.prepare(`
    update inboxes set floor_id = coalesce((select post_id ${followed} order by post_id desc limit 1 offset ${INBOX_SIZE}), '')
    where viewer_id = ?1`)
  const fill = db.prepare(`
    insert into inbox_entries (viewer_id, post_id, author_id)
    select ?1, post_id, author_id ${followed} and post_id > (select floor_id from inboxes where viewer_id = ?1)
    order by post_id`)
  for (const reader of readers.toSorted((a, b) => a - b)) {
    setFloor.run(idOf(reader))
    fill.run(idOf(reader))
  }
}

/** Each reader has liked a few posts of their inbox, so that the ranker has something to weigh. */
function addLikes(db, { readers }, nowMs) {
  const like = db.prepare(`
    insert into likes (author_id, post_id, user_id, id)
    select author_id, post_id, viewer_id, post_id from inbox_entries where viewer_id = ?
    order by substr(post_id, -4) < ?2, substr(post_id, -4) limit ${LIKES_EACH}`)
  const random = seededRandom(3)
  for (const reader of readers) like.run(idOf(reader), random().toString(36).slice(2, 6))
  db.function('heat_of', heatOf)
  db.exec(`
    update posts set like_count = liked.count
    from (select author_id, post_id, count(*) as count from likes group by 1, 2) as liked
    where posts.author_id = liked.author_id and posts.id = liked.post_id;
    insert into trends (author_id, post_id, likes, heat)
    select author_id, id, like_count, heat_of(like_count, created_at) from posts where like_count > 0;
    insert into standings (author_id, likes, dismissals) select author_id, count(*), 0 from likes group by 1;
    insert into affinities (viewer_id, author_id, points, engaged_at)
    select user_id, author_id, count(*), ${nowMs} from likes group by 1, 2`)
}

/**
 * Fills a new data folder by plain SQL. The users of `graph` below `authors` have posted. Those in `active` get pushes.
 * Those in `readers` are active, and also have a login and a full inbox.
 */
export async function seed(dataDir, site) {
  await (await openApp(optionsFor(dataDir))).close()
  const db = connectSqlite(join(dataDir, 'tokiba.db'))
  const nowMs = Date.now()
  db.exec('pragma journal_mode = off; pragma synchronous = off; pragma cache_size = -500000; begin')
  for (const step of [addUsers, addPosts, addFollows, addInboxes, addLikes]) {
    const startedAt = performance.now()
    step(db, site, nowMs)
    console.error(`  ${step.name} took ${((performance.now() - startedAt) / 1000).toFixed(1)} s`)
  }
  db.exec('commit; pragma journal_mode = wal')
  db.close()
}
