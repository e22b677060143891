import type { PostRef } from '../posts/post-ref.ts'
import type { Span } from '../posts/store.ts'
import { openReader, type Reader, readInbox, readOwn, readPastInbox, readPulled } from './sources.ts'
import { optional, type Read, required } from './stages.ts'

export interface Followed {
  /** Each once, in no order. They may be hidden by now. */
  refs: PostRef[]
  /** Posts older than this id may be missing. Undefined when no source was cut short. */
  horizon: string | undefined
  /** Whether a source failed, so that any post may be missing. */
  hasGaps: boolean
}

export function openFollows(read: Read): Promise<Reader> {
  return required(read, 'follows', () => openReader(read.feed, read.viewer.id))
}

export function newerOf(a: string | undefined, b: string | undefined): string | undefined {
  return a === undefined || (b !== undefined && b > a) ? b : a
}

/** The newest id at which a list, or one author's part of it, reached its limit. */
function cutOf(refs: PostRef[], limit: number, perAuthor?: number): string | undefined {
  if (perAuthor === undefined || refs.length < perAuthor) return refs[limit - 1]?.id
  const counts = new Map<string, number>()
  const capped = refs.find(
    ({ author_id }) => counts.set(author_id, (counts.get(author_id) ?? 0) + 1).get(author_id) === perAuthor,
  )
  return (capped ?? refs[limit - 1])?.id
}

/** The followed sources, in the order that loses no post. Each may fail alone, and `past_inbox` stands in for two. */
export async function readFollowed(read: Read, reader: Reader, span: Span, perAuthor?: number): Promise<Followed> {
  const { feed } = read
  const ownSpan = { ...span, limit: perAuthor ?? span.limit }
  const [own, pulled] = await Promise.all([
    optional(read, 'own', () => readOwn(feed, reader, ownSpan)),
    optional(read, 'pulled', () => readPulled(feed, reader, span, perAuthor)),
  ])
  let isEnough = false
  let inboxEnd: string | undefined
  const inbox = await optional(read, 'inbox', async () => {
    const found = await readInbox(feed, reader, span)
    // Ranking can do with an inbox that has lost some entries, since its scroll goes on by time.
    if (perAuthor !== undefined && 2 * found.refs.length >= span.limit) inboxEnd = found.completeFrom
    isEnough = found.isEnough || inboxEnd !== undefined
    return found.refs
  })
  const past =
    pulled && inbox && isEnough
      ? []
      : await optional(read, 'past_inbox', () => readPastInbox(feed, reader, span, perAuthor))

  const refs = await required(read, 'merge', () => {
    const lists = [own ?? [], pulled ?? [], inbox ?? [], past ?? []]
    const unique = new Map<string, PostRef>()
    for (const list of lists) for (const ref of list) unique.set(ref.id, ref)
    feed.reading.metrics.duplicates.inc(lists.reduce((sum, list) => sum + list.length, 0) - unique.size)
    return [...unique.values()]
  })
  const cuts = [
    cutOf(own ?? [], ownSpan.limit),
    cutOf(pulled ?? [], span.limit, perAuthor),
    cutOf(inbox ?? [], span.limit),
    inboxEnd,
    cutOf(past ?? [], span.limit, perAuthor),
  ]
  return { refs, horizon: cuts.reduce(newerOf), hasGaps: !own || !past }
}
