import { LRUCache } from 'lru-cache'
import { MINUTE_MS } from '../../../../platform/clock.ts'
import type { JudgeContext } from '../../context.ts'
import { selectMembers } from '../entrants/store.ts'

const REMEMBERED_ENTRANTS = 20_000

type Reader = Pick<JudgeContext, 'db' | 'directory'>
type Named = { id: string; name: string }

/**
 * By entrant, the username of each that is one person with a profile. Whoever entered under another name than their
 * own is left out, since a link would tell who they are.
 */
export async function findUsernames({ db, directory }: Reader, entrants: Named[]): Promise<Map<string, string>> {
  const alone = new Map<string, string | null>()
  const ids = entrants.map(({ id }) => id)
  for (const { entrant_id, user_id } of await selectMembers(db.primary, ids)) {
    alone.set(entrant_id, alone.has(entrant_id) ? null : user_id)
  }
  const userIds = [...alone.values()].flatMap((id) => id ?? [])
  const people = userIds.length > 0 ? await directory.load(userIds) : undefined
  const usernames = new Map<string, string>()
  for (const { id, name } of entrants) {
    const person = people?.get(alone.get(id) ?? '')
    if (!person || person.isSuspended || person.isTemporary) continue
    if (name === person.displayName || name === person.username) usernames.set(id, person.username)
  }
  return usernames
}

export type ReadUsernames = (entrants: Named[]) => Promise<Record<string, string>>

/** Verdicts do not change who an entrant is, so each is looked up once a minute, or when it takes a new name. */
export function createUsernameReader(judge: Reader): ReadUsernames {
  const lookups = new LRUCache<string, Promise<Map<string, string>>>({ max: REMEMBERED_ENTRANTS, ttl: MINUTE_MS })
  const keyOf = ({ id, name }: Named): string => `${id} ${name}`

  return async (entrants) => {
    const known = entrants.map((entrant) => lookups.get(keyOf(entrant)))
    const missing = entrants.filter((_, index) => !known[index])
    const lookup = findUsernames(judge, missing)
    for (const entrant of missing) lookups.set(keyOf(entrant), lookup)
    lookup.catch(() => {
      for (const entrant of missing) lookups.delete(keyOf(entrant))
    })
    const found = await Promise.all(known.map((each) => each ?? lookup))
    const usernames: Record<string, string> = {}
    for (const [index, { id }] of entrants.entries()) {
      const username = found[index]?.get(id)
      if (username) usernames[id] = username
    }
    return usernames
  }
}
