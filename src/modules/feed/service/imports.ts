import { setImmediate } from 'node:timers/promises'
import type { z } from 'zod'
import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import { ImportedFollow, ImportedPost, ImportedUser, type ImportOutcome } from '../../../contracts/feed/service.ts'
import { parseInput } from '../../../platform/http/validation.ts'
import { createIdMaker } from '../../../platform/ids.ts'
import type { Apps, User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { storeFollow } from '../graph/follows.ts'
import { findMentions } from '../posts/mentions.ts'
import { toPublicId } from '../posts/post-ref.ts'
import { storePost } from '../posts/publish.ts'
import { checkLinks } from '../posts/written-links.ts'
import { claimExternalId } from './store.ts'

/** Items that are stored together, and so share a commit on SQLite, before other requests get a turn. */
const SLICE = 5

/** Each item is checked and stored alone, so that a bad one costs the others nothing. */
async function importEach<Item>(
  items: unknown[],
  schema: z.ZodType<Item>,
  store: (item: Item) => Promise<ImportOutcome>,
): Promise<ImportOutcome[]> {
  async function attempt(item: unknown): Promise<ImportOutcome> {
    try {
      return await store(parseInput(schema, item, 'item'))
    } catch (error) {
      if (!(error instanceof Refusal)) throw error
      return { outcome: 'refused', code: error.code, detail: error.message }
    }
  }
  const outcomes: ImportOutcome[] = []
  for (let at = 0; at < items.length; at += SLICE) {
    outcomes.push(...(await Promise.all(items.slice(at, at + SLICE).map(attempt))))
    await setImmediate()
  }
  return outcomes
}

function requireActive(users: Map<string, User>, externalId: string): User {
  const user = users.get(externalId)
  if (!user) throw new Refusal('user_not_found', `No user has the external id ${externalId}`)
  if (user.isSuspended) throw new Refusal('account_suspended', `The user ${externalId} is suspended`)
  return user
}

export function importUsers(apps: Apps, items: unknown[]): Promise<ImportOutcome[]> {
  return importEach(items, ImportedUser, async ({ external_id, ...fields }) => {
    const { user, outcome } = await apps.putUser(external_id, fields)
    return { outcome, id: user.id }
  })
}

/** The follows are the app's own already, so none waits for approval. Blocks hold. */
export function importFollows(feed: FeedContext, apps: Apps, items: unknown[]): Promise<ImportOutcome[]> {
  return importEach(items, ImportedFollow, async ({ follower, author }) => {
    if (follower === author)
      throw invalidFields({ field: 'author', code: 'invalid', message: 'Nobody follows themselves' })
    const users = await apps.loadUsers([follower, author])
    const pair = { follower_id: requireActive(users, follower).id, author_id: requireActive(users, author).id }
    const outcome = await storeFollow(feed, pair)
    if (outcome === 'blocked') throw new Refusal('blocked', 'One of the two blocks the other')
    return { outcome: outcome === 'created' ? 'created' : 'unchanged' }
  })
}

export function importPosts(feed: FeedContext, apps: Apps, items: unknown[]): Promise<ImportOutcome[]> {
  const idAt = createIdMaker()
  return importEach(items, ImportedPost, async ({ external_id, author, text, visibility, metadata, ...item }) => {
    const created_at = Date.parse(item.created_at)
    if (!(created_at >= 0 && created_at <= feed.clock.now())) {
      throw invalidFields({ field: 'created_at', code: 'invalid', message: 'Give a time between 1970 and now' })
    }
    // An id carries its time, which puts the post in its place in every list.
    const id = idAt(created_at)
    const author_id = requireActive(await apps.loadUsers([author]), author).id
    await checkLinks(feed, 'text', text)
    const mentions = await findMentions(feed, text)
    const heldBy = await feed.db.transaction(async (tx) => {
      const holder = await claimExternalId(tx, { author_id, external_id, post_id: id })
      if (holder === id) await storePost(feed, tx, { author_id, id, text, visibility, metadata, mentions, created_at })
      return holder
    })
    return { outcome: heldBy === id ? 'created' : 'unchanged', id: toPublicId({ author_id, id: heldBy }) }
  })
}
