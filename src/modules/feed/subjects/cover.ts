import { invalidFields, Refusal } from '../../../contracts/errors.ts'
import type { User } from '../../accounts/index.ts'
import type { FeedContext } from '../context.ts'
import type { PostRow } from '../posts/tables.ts'
import { describeSubjects } from './ask.ts'
import type { SubjectDetails } from './ports.ts'

const maySpoil = (row: PostRow, viewer: User | undefined): boolean =>
  row.is_spoiler === 1 && row.author_id !== viewer?.id

/** Unless the viewer asks to look. */
export function isCovered(row: PostRow, viewer: User | undefined, details: SubjectDetails | undefined): boolean {
  return maySpoil(row, viewer) && !details?.isSolved
}

/** Whatever is derived from this row can give nothing away. */
export function withoutContent(row: PostRow): PostRow {
  return { ...row, text: '', metadata: null, mentions: null, media: null }
}

/** For the images and comments of a post that the viewer may get. */
export async function requireUncovered(feed: FeedContext, viewer: User | undefined, row: PostRow): Promise<void> {
  if (row.subject === null || !maySpoil(row, viewer)) return
  const details = await describeSubjects(feed, viewer, [row.subject])
  if (isCovered(row, viewer, details.get(row.subject))) throw new Refusal('spoiler_covered')
}

export function toSpoilerFlag(subject: string | null | undefined, isSpoiler: boolean): 0 | 1 {
  if (isSpoiler && !subject) {
    const message = 'Only a post with a subject can be a spoiler'
    throw invalidFields({ field: 'is_spoiler', code: 'needs_subject', message })
  }
  return isSpoiler ? 1 : 0
}
