import { acknowledged, describe, entriesOf, groupBy, hasFailed, indexBy } from '../history.ts'

/** Each write carries a text of its own, which its row must hold. */
const KINDS = [
  { op: 'shorten', table: 'links', idOf: ({ short_key }) => short_key, field: 'url' },
  { op: 'post', table: 'posts', idOf: ({ id }) => id, field: 'text' },
  { op: 'submit', table: 'submissions', idOf: ({ id }) => id, field: 'source' },
]

/** Whatever was acknowledged is stored as it was sent, unless a deletion was sent too. */
export function lostWrites(history, state) {
  const erasable = new Set(entriesOf(history, 'delete-link', 'delete-post').map(({ subject }) => subject))
  return KINDS.flatMap(({ op, table, idOf, field }) => {
    const rows = indexBy(state[table], idOf)
    return acknowledged(history, op).flatMap((write) => {
      const id = idOf(write.answer)
      const row = rows.get(id)
      if (!row) return `${id} is gone: ${describe(write)}`
      const isIntact = row.is_deleted ? erasable.has(id) : row[field] === write.body[field]
      return isIntact ? [] : `${id} is not as it was sent: ${describe(write)}`
    })
  })
}

/** An acknowledged deletion, restriction or take-down still holds at the end. */
export function undoneChanges(history, { links, posts }) {
  const rows = new Map([...indexBy(links, (link) => link.short_key), ...indexBy(posts, (post) => post.id)])
  const holds = {
    'delete-link': (row) => row.is_deleted,
    'disable-link': (row) => !row.is_active,
    'take-down-link': (row) => row.is_taken_down,
    'delete-post': (row) => row.is_deleted,
    'restrict-post': (row, { body }) => row.visibility === body.visibility,
  }
  return acknowledged(history, ...Object.keys(holds))
    .filter((change) => !holds[change.op](rows.get(change.subject) ?? {}, change))
    .map((change) => `undone: ${describe(change)}`)
}

export function keysIssuedTwice(history) {
  return [...groupBy(acknowledged(history, 'shorten'), ({ answer }) => answer.short_key)]
    .filter(([, writes]) => writes.length > 1)
    .map(([key, writes]) => `${key} was issued to ${writes.map(describe).join(' and ')}`)
}

/** No write is stored twice, by a proxy's retry or under one idempotency key, and none that was refused is stored. */
export function surplusWrites(history, state) {
  return KINDS.flatMap(({ op, table, field }) => {
    const mayExist = [...acknowledged(history, op), ...entriesOf(history, op).filter(hasFailed)]
    const sent = new Set(mayExist.map(({ body }) => body[field]))
    const live = state[table].filter((row) => !row.is_deleted)
    return [...groupBy(live, (row) => row[field])].flatMap(([text, rows]) => {
      if (!sent.has(text)) return `${table} holds ${JSON.stringify(text)}, which was refused or never sent`
      return rows.length > 1 ? `${table} holds ${JSON.stringify(text)} ${rows.length} times` : []
    })
  })
}

/** Each of these reads follows its writer's acknowledged write, in the other region. */
export function unreadOwnWrites(history) {
  return entriesOf(history, 'read-own')
    .filter((read) => !hasFailed(read) && read.status !== 200)
    .map((read) => `a writer missed their own write: ${describe(read)}`)
}
