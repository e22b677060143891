import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import { askPort, type SubjectDetails } from './ports.ts'

/** Hears that an answer lacks something because a port failed. */
export type OnDegraded = () => void

function noting(feed: FeedContext, onDegraded: OnDegraded | undefined): (error: unknown) => void {
  return (error) => {
    feed.onSubjectsFailed(error)
    onDegraded?.()
  }
}

/** A port that is absent, fails or is late opens nothing. */
export async function findOpenSubjects(
  feed: FeedContext,
  viewer: User | undefined,
  subjects: string[],
  onDegraded?: OnDegraded,
): Promise<ReadonlySet<string | null>> {
  return (await askPort(() => feed.subjects?.(viewer, [...new Set(subjects)]), noting(feed, onDegraded))) ?? new Set()
}

/** A port that is absent, fails or is late names nothing and uncovers nothing. */
export async function describeSubjects(
  feed: FeedContext,
  viewer: User | undefined,
  subjects: string[],
  onDegraded?: OnDegraded,
): Promise<ReadonlyMap<string | null, SubjectDetails>> {
  if (subjects.length === 0) return new Map()
  const ask = () => feed.subjectDetails?.(viewer, [...new Set(subjects)])
  return (await askPort(ask, noting(feed, onDegraded))) ?? new Map()
}

/** One that is hidden from the author is refused exactly as one that does not exist. */
export async function requireKnownSubject(feed: FeedContext, author: User, subject: string): Promise<void> {
  let hasFailed = false
  const details = await describeSubjects(feed, author, [subject], () => {
    hasFailed = true
  })
  if (hasFailed) throw new Refusal('unavailable', 'What the post is about could not be checked. Try again')
  if (details.has(subject)) return
  throw invalidFields({ field: 'subject', code: 'subject_not_found', message: 'There is no such thing to post about' })
}
