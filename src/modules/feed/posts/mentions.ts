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

type Mentioning = Parameters<typeof mentionsOf>[0]

/** Leaves out suspended and deleted accounts: a mention holds the id, which would tell whose a pseudonym is. */
export async function screenMentions(
  { directory }: FeedContext,
  rows: Mentioning[],
): Promise<(row: Mentioning) => Mention[]> {
  const ids = rows.flatMap(mentionsOf).map(({ id }) => id)
  const users = ids.length > 0 ? await directory.load(ids) : undefined
  return (row) => mentionsOf(row).filter(({ id }) => users?.get(id)?.isSuspended === false)
}
