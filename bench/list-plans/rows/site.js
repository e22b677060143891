import { DAY_MS } from '../../../dist/platform/clock.js'
import { ADMIN, at, id, inTurn, NOW, nameOf, user } from '../shape.js'

function account(userId, username, role) {
  return { id: userId, username, username_key: username, search_text: `${username} `, role }
}

export function* siteRows({ ownerOf }) {
  const expires_at = NOW + DAY_MS
  const made = (kind, n) => ({ id: id(kind, n), created_at: at(n) })
  const owned = (kind, n) => ({ ...made(kind, n), user_id: user(ownerOf(n)) })

  yield ['users', () => account(ADMIN, 'admin', 'admin'), 1]
  yield ['users', (n) => account(user(n), nameOf(n), n % 100 === 0 ? 'setter' : 'user')]
  yield ['logins', () => ({ id: id('admin-login', 0), user_id: ADMIN, used_at: NOW, expires_at }), 1]
  yield ['logins', (n) => ({ ...owned('login', n), used_at: NOW, expires_at })]
  yield ['api_keys', (n) => ({ ...owned('key', n), key_hash: `key-${n}`, name: `Key ${n}`, role: 'user' })]
  yield ['service_keys', (n) => ({ ...made('service', n), key_hash: `service-${n}`, name: `App ${n}`, made_by: ADMIN })]
  yield [
    'invitations',
    (n) => ({ id: id('invitation', n), token_hash: `${n}`, role: 'user', invited_by: ADMIN, max_uses: 1, expires_at }),
  ]
  yield [
    'notifications',
    (n) => ({
      ...owned('notification', n),
      ...{ kind: 'feed.followed', named_values: JSON.stringify({ username: nameOf(n) }), path: `/people/${nameOf(n)}` },
      ...{ sender_id: user(n), occasion: `${n}`, is_read: Number(n % 3 > 0) },
    }),
  ]
  yield [
    'reports',
    (n) => ({
      ...made('report', n),
      ...{ kind: 'feed.person', subject: user(n), reason: 'spam', status: inTurn(['open', 'upheld', 'dismissed'], n) },
    }),
  ]
  yield [
    'audit_entries',
    (n) => ({
      ...made('audit', n),
      ...{ actor_id: inTurn([ADMIN, ADMIN, null], n), action: inTurn(['site.rename', 'links.take_down'], n) },
      subject: `Subject ${n}`,
    }),
  ]
  yield [
    'staff_threads',
    (n) => ({
      ...{ id: id('thread', n), user_id: user(ownerOf(n)), subject: `Question ${n}`, message_count: 1 },
      ...{ is_answered: Number(n % 3 > 0), is_closed: Number(n % 3 > 1) },
      ...{ last_message_id: id('message', n), last_message_at: at(n) },
    }),
  ]
  yield [
    'staff_messages',
    (n) => ({ ...made('message', n), thread_id: id('thread', n), position: 1, author_id: user(ownerOf(n)) }),
  ]
  yield ['site_announcements', (n) => ({ ...made('announcement', n), title: `News ${n}`, is_pinned: Number(n === 0) })]
  yield [
    'outbox',
    (n) => ({
      ...made('job', n),
      ...{ name: 'bench.failed', queue: inTurn(['mail', 'judge'], n), payload: '{}', attempts: 5 },
      ...{ run_at: at(n), dead_at: at(n), last_error: 'It failed' },
    }),
  ]
}
