import type { Mention } from '../../../contracts/feed/posts.ts'
import { mentionedNames } from '../../../contracts/feed/text.ts'
import type { FeedContext } from '../context.ts'

const MAX_MENTIONS = 20

/** The accounts that a text names. Call it outside a transaction. */
export async function findMentions({ directory }: FeedContext, text: string): Promise<Mention[]> {
  const names = mentionedNames(text).slice(0, MAX_MENTIONS)
  const users = await Promise.all(names.map((name) => directory.findByName(name)))
  return users.flatMap((user) => (user && !user.isSuspended ? { id: user.id, username: user.username } : []))
}

export function mentionsOf({ mentions }: { mentions: string | null }): Mention[] {
  return mentions === null ? [] : JSON.parse(mentions)
}
